package words

import "github.com/novarec/novarec/pkg/nova"

// Entity gives "#17", or "#17.2" for the second entity that has the index.
func Entity(index, generation int) string {
	return string(AppendEntity(make([]byte, 0, 16), index, generation))
}

// EntityID is [Entity] for a packed id.
func EntityID(id nova.EntityID) string { return Entity(id.Index(), int(id.Generation())) }

// AppendEntity adds what [Entity] gives.
func AppendEntity(out []byte, index, generation int) []byte {
	out = appendNumber(out, "#", index)
	if generation > 1 {
		out = appendNumber(out, ".", generation)
	}
	return out
}
