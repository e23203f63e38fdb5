// Package enum names the values of small enumerations, and reads the names back.
package enum

import "fmt"

// A Named is an enumeration whose String method gives each value its own text.
type Named interface {
	~uint8 | ~uint16
	fmt.Stringer
}

// Name returns a value's entry in names. A value that has none keeps its number, as in "Kind(99)".
func Name[T ~uint8 | ~uint16](value T, typeName string, names []string) string {
	if int(value) < len(names) && names[value] != "" {
		return names[value]
	}
	return fmt.Sprintf("%s(%d)", typeName, int(value))
}

// Parse sets target to the value that prints as text. It tries every value in
// order, so it also reads the text of one without a name, such as "Kind(99)".
func Parse[T Named](target *T, text []byte) error {
	for number := range int(^T(0)) + 1 {
		if value := T(number); value.String() == string(text) {
			*target = value
			return nil
		}
	}
	return fmt.Errorf("%q is not a %T", text, *target)
}
