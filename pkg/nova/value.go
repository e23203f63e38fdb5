package nova

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// A Value is one side of a difference. The zero Value means that the field does
// not exist on that side.
type Value struct {
	// Number is the stored integer, raw for a Q16.16 field. It is nil for hashes and lists.
	Number *int64
	// Text is the value in the game's words, where that says more than Number.
	Text string
}

func (v Value) String() string {
	switch {
	case v.Text != "":
		return v.Text
	case v.Number != nil:
		return strconv.FormatInt(*v.Number, 10)
	}
	return "(none)"
}

// MarshalJSON writes the number if there is one, else the text, else null.
func (v Value) MarshalJSON() ([]byte, error) {
	if v.Number == nil && v.Text != "" {
		return json.Marshal(v.Text)
	}
	return json.Marshal(v.Number)
}

// UnmarshalJSON reads what MarshalJSON writes. A value that had both a number
// and a text comes back with the number alone.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = Value{}
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &v.Text)
	}
	return json.Unmarshal(data, &v.Number)
}
