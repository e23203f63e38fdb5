package rewind

import (
	"slices"

	"github.com/novarec/novarec/internal/game/state"
)

// A diagnostic is written at a desync, so a difference from our playback refutes nothing by itself: its client
// may have diverged. But the clients agreed at most 50 ticks earlier, and one fault seldom reaches far in that time.

// signOfAnotherMatch says what shows that the client's match had another opening or other
// rules than the one that was played from opening. It is empty if one faulty client could explain all.
func signOfAnotherMatch(opening, played, client *state.State) string {
	sameSpot := func(a, b state.Deposit) bool { return a.ID == b.ID && a.Cell == b.Cell }
	if !slices.EqualFunc(played.Economy.Fields, client.Economy.Fields, sameSpot) {
		return "it has other Aetherium fields"
	}
	var reserves, untouchedReserves, accounts int
	for i, field := range played.Economy.Fields {
		if field.Remaining != client.Economy.Fields[i].Remaining {
			reserves++
			if field.Remaining == opening.Economy.Fields[i].Remaining {
				untouchedReserves++
			}
		}
	}
	for slot, account := range played.Economy.Players {
		if account.Credits != client.Economy.Players[slot].Credits {
			accounts++
		}
	}
	living := len(client.Entities.Slots) - len(client.Entities.Free)
	switch {
	case hasMovedBuilding(opening, client):
		return "an HQ of the opening stands elsewhere"
	case hasMoreTerrain(played, client):
		return "its buildings do not explain its blocked cells, which may be terrain that no file stores"
	case untouchedReserves > 0:
		return "a field that nobody harvested holds another reserve"
	case accounts > 1:
		return "the credits of several slots differ"
	case reserves > 1:
		return "the reserves of several fields differ"
	case 2*played.Entities.CountDifferent(&client.Entities) > living:
		return "most of its entities differ"
	}
	return ""
}

// hasMoreTerrain reads the pathfinding epoch, which rises with each cell that is blocked or freed.
func hasMoreTerrain(played, client *state.State) bool {
	const placedAndCancelled = 18 // what one building that only the client had can add
	footprints := func(s *state.State) int { return len(s.Construction.Buildings) + len(s.Construction.Sites) }
	return footprints(client) == footprints(played) &&
		client.Pathfinding.Epoch > played.Pathfinding.Epoch+placedAndCancelled
}

func hasMovedBuilding(opening, client *state.State) bool {
	return slices.ContainsFunc(opening.Construction.Buildings, func(first state.Building) bool {
		row := client.Construction.BuildingRow(first.Entity)
		return row >= 0 && client.Construction.Buildings[row].Origin != first.Origin
	})
}
