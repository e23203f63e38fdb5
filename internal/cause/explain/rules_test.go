package explain_test

import (
	"testing"

	"github.com/novarec/novarec/internal/cause/explain"
	"github.com/novarec/novarec/internal/game/rules"
)

func TestAChangedRuleInWords(t *testing.T) {
	for _, example := range []struct{ rule, want string }{
		{"construction.sell_refund_percent=60", "The refund for a sold building is 60%, where build X has 50%."},
		{"movement.unit_radius=0.3", "The radius of a new unit is 0.3, where build X has 0.5."},
		{"combat.shot_starts_cooldown=off", "It lacks a rule that build X has: a shot starts the weapon's cooldown."},
		{
			"combat.damage_rounding=half_up",
			`The rounding of damage after armor is "half up", where build X has "down".`,
		},
		{"combat.step=before_vision", "The combat step runs before vision."},
		{"economy.step=after_movement", "The economy step runs after movement."},
		{"combat.step=swapped_with_economy", "The combat step and the economy step have changed places."},
		{"victory.step=never", "The victory step never runs."},
		{"execution.return_clears=none", "What ReturnCargo clears: it lacks harvest field, which build X has."},
		{
			"economy.delivery_roles=HQ+Refinery",
			"The buildings that take deliveries: it also has HQ, which build X lacks.",
		},
		{"economy.delivery_roles=HQ", "The buildings that take deliveries: it has HQ, where build X has Refinery."},
	} {
		changes, err := rules.ParseChanges(example.rule)
		if err != nil {
			t.Fatal(err)
		}
		was := changes[0].Parameter.Get(rules.Current)
		if got := explain.RuleDifference(changes[0], was, "build X"); got != example.want {
			t.Errorf("%s is told as %q", example.rule, got)
		}
	}
}
