package rules

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Kind says what values a parameter takes.
type Kind uint8

// The kinds of parameter.
const (
	// Whole is a whole number.
	Whole Kind = iota
	// Fractional is a Q16.16 number. Its Value is raw, and its text is decimal.
	Fractional
	// Choice is one of the parameter's Names, such as "on" or "off".
	Choice
	// Subset is any of the parameter's Names, joined by "+", or "none". Its Value has a bit for each.
	Subset
)

// A Value is what a parameter holds. Only the parameter can put it in words.
type Value int64

// A Parameter names one field of a [Set].
type Parameter struct {
	Name   string
	System System
	// About is a noun phrase, or a statement if the parameter is a switch.
	About string
	Kind  Kind
	// Min and Max bound the legal values.
	Min, Max Value
	// Names are those of a Choice's values, or of a Subset's bits.
	Names []string
	// Unit is "%" or empty.
	Unit string
	// Definition is the unit or building that the parameter is a figure of, or 0.
	Definition DefinitionID
	// History marks a rule that acts on state which no hash covers, so that a change
	// may show long after it first took effect.
	History bool
	// Site is set for a generated parameter, which stands for a point in the code and has no field.
	Site *Site
	// Fingerprinted marks a figure that goes into the newest build's fingerprint, so that
	// two clients which differ in it cannot start a match.
	Fingerprinted bool
	// Turn marks a parameter whose values are of type [Turn].
	Turn bool
	// DamagePercent marks a cell of the damage table.
	DamagePercent bool

	field func(*Set) reflect.Value
	// isDistinct, if set, picks the choices that are worth a trial.
	isDistinct func(Value) bool
}

// IsNumber reports whether the parameter is a figure, not a decision.
func (p *Parameter) IsNumber() bool { return p.Kind <= Fractional }

// IsSwitch reports whether the parameter is "on" or "off".
func (p *Parameter) IsSwitch() bool { return p.Kind == Choice && slices.Contains(p.Names, "off") }

// Get returns the parameter's value in s.
func (p *Parameter) Get(s *Set) Value {
	if p.Site != nil {
		return p.Site.get(s)
	}
	switch field := p.field(s); {
	case field.CanInt():
		return Value(field.Int())
	case field.CanUint():
		return Value(field.Uint())
	case field.Bool():
		return 1
	}
	return 0
}

// Put stores a legal value in s.
func (p *Parameter) Put(s *Set, value Value) {
	if p.Site != nil {
		p.Site.put(s, value)
		return
	}
	switch field := p.field(s); {
	case field.CanInt():
		field.SetInt(int64(value))
	case field.CanUint():
		field.SetUint(uint64(value))
	default:
		field.SetBool(value != 0)
	}
}

// Text is a value as --rule takes it. In JSON it is a number if it reads as one.
type Text string

// MarshalJSON implements [json.Marshaler].
func (t Text) MarshalJSON() ([]byte, error) {
	if json.Valid([]byte(t)) {
		return []byte(t), nil
	}
	return json.Marshal(string(t))
}

// Format puts a legal value in words that [Parameter.Parse] reads back.
func (p *Parameter) Format(value Value) Text {
	switch p.Kind {
	case Fractional:
		return Text(shortestDecimal(value))
	case Choice:
		return Text(p.Names[value])
	case Subset:
		return Text(formatSet(int64(value), p.Names))
	default:
		return Text(strconv.FormatInt(int64(value), 10))
	}
}

const fixedOne = 1 << 16

// shortestDecimal returns the fewest digits that round to this raw Q16.16 value.
func shortestDecimal(raw Value) string {
	for digits := 0; ; digits++ {
		text := strconv.FormatFloat(float64(raw)/fixedOne, 'f', digits, 64)
		if number, _ := strconv.ParseFloat(text, 64); Value(math.Round(number*fixedOne)) == raw {
			return text
		}
	}
}

func formatSet(set int64, names []string) string {
	var members []string
	for bit, name := range names {
		if set>>bit&1 != 0 {
			members = append(members, name)
		}
	}
	if members == nil {
		return "none"
	}
	return strings.Join(members, "+")
}

// Legal says in words what values the parameter takes.
func (p *Parameter) Legal() string {
	names := strings.Join(slices.DeleteFunc(slices.Clone(p.Names), func(name string) bool { return name == "" }), ", ")
	switch p.Kind {
	case Fractional:
		return fmt.Sprintf("a number from %s to %s", p.Format(p.Min), p.Format(p.Max))
	case Choice:
		return "one of " + names
	case Subset:
		return "none, or any of these joined by +: " + names
	default:
		return fmt.Sprintf("a whole number from %d to %d", p.Min, p.Max)
	}
}

// Parse reads a value, in either letter case, and refuses one that is not legal.
func (p *Parameter) Parse(text string) (Value, error) {
	value, legal := p.parse(strings.TrimSpace(text))
	if !legal {
		return 0, fmt.Errorf("%s takes %s; not %q", p.Name, p.Legal(), text)
	}
	return value, nil
}

func (p *Parameter) parse(text string) (value Value, legal bool) {
	if p.IsNumber() {
		number, err := strconv.ParseFloat(strings.TrimSuffix(text, p.Unit), 64)
		if p.Kind == Fractional {
			number = math.Round(number * fixedOne)
		}
		inRange := number >= float64(p.Min) && number <= float64(p.Max)
		return Value(number), err == nil && inRange && number == math.Trunc(number)
	}
	if p.Kind == Choice {
		return p.findName(text)
	}
	if strings.EqualFold(text, "none") {
		return 0, true
	}
	for member := range strings.SplitSeq(text, "+") {
		bit, found := p.findName(member)
		if !found {
			return 0, false
		}
		value |= 1 << bit
	}
	return value, true
}

func (p *Parameter) findName(text string) (Value, bool) {
	at := slices.IndexFunc(p.Names, func(name string) bool { return name != "" && strings.EqualFold(name, text) })
	return Value(at), at >= 0
}

// Alternatives lists the likely values of a decision other than the present one. A number has none.
func (p *Parameter) Alternatives(present Value) (values []Value) {
	switch p.Kind {
	case Choice:
		for value := range Value(len(p.Names)) {
			if value != present && (p.isDistinct == nil || p.isDistinct(value)) {
				values = append(values, value)
			}
		}
	case Subset:
		// Each member comes or goes: alone, and then with one or two of the members after it.
		for _, run := range []Value{0b1, 0b11, 0b111} {
			for ; run <= p.Max; run <<= 1 {
				if run&p.Max == run && (run&present == 0 || run&present == run) {
					values = append(values, present^run)
				}
			}
		}
		for _, extreme := range []Value{0, p.Max} {
			if extreme != present && !slices.Contains(values, extreme) {
				values = append(values, extreme)
			}
		}
	default:
	}
	return values
}
