package builds

import (
	"cmp"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/novarec/novarec/internal/game/rules"
	"github.com/novarec/novarec/internal/game/sim"
	"github.com/novarec/novarec/internal/game/state"
	"github.com/novarec/novarec/pkg/fingerprint"
	"github.com/novarec/novarec/pkg/nova"
)

// Users keep build files for ever, so a key never changes its meaning. A later release may add keys,
// which this one refuses, as it does a format above fileFormat.
const (
	fileFormat = 1

	longestName, longestChange = 100, 1000
	mostFields                 = 64
	mostCredits                = 1e15
)

// A file is a build file whose base may not be known yet.
type file struct {
	root       value
	name, base string
	text       []byte
}

// parseFile reads as much of a build file as it takes to find its base.
func parseFile(path string, text []byte) (*file, error) {
	root, err := parseTOML(path, text)
	if err != nil {
		return nil, err
	}
	f := &file{root: root, name: NameOf(path), base: Newest.Name, text: text}
	_, values := root.members()
	if format, found := values["format"]; found && format.whole(1, math.MaxInt32) > fileFormat {
		format.refuse("this file has format %v, which needs a newer novarec", format.content)
	}
	if name, found := values["name"]; found {
		f.name = name.text(longestName)
	}
	if err := CheckName(f.name); err != nil {
		root.at("name").refuse("%v", err)
	}
	if base, found := values["base"]; found {
		f.base = base.text(longestName)
	}
	return f, root.err()
}

// NameOf is the name of the build in a file that states none.
func NameOf(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// CheckName refuses a name that a build file cannot have.
func CheckName(name string) error {
	if name == "" || utf8.RuneCountInString(name) > longestName || !isPrintable(name) ||
		strings.TrimSpace(name) != name {
		return fmt.Errorf("%.120q is not a name of 1 to %d printable characters; choose another", name, longestName)
	}
	if builtIn, err := All.Find(name); err == nil {
		return fmt.Errorf("the name %q is taken by the built-in build %s; choose another", name, builtIn)
	}
	return nil
}

// build makes the file's changes to its base.
func (f *file) build(base *Build) (*Build, error) {
	var changes []rules.Change
	if _, values := f.root.members(); values["rules"].document != nil {
		changes = readRules(values["rules"], "", base.Rules, nil)
	}
	b := base.Derive(f.name, changes...)
	b.File = f.root.path
	done := func(value) {}
	f.root.table(readers{
		"format": done, "name": done, "base": done, "rules": done,
		"change":         func(v value) { b.Change = v.text(longestChange) },
		"exchanged_hash": func(v value) { b.ExchangedHash = readHashForm(v) },
		"fingerprint":    func(v value) { v.table(fingerprintReaders(&b.Rules.Build)) },
		"opening":        func(v value) { readOpening(v, b) },
		"terrain": func(v value) {
			v.table(readers{"blocked": func(v value) { b.Rules.Terrain = readTerrain(v) }})
		},
	})
	b.Change = cmp.Or(b.Change, b.Summary())
	return b, f.root.err()
}

// homeOf says where a key belongs that stands under the wrong heading, or is empty for an unknown key.
func homeOf(key string) string {
	isRule := func(p *rules.Parameter) bool { return p.Name == key || strings.HasPrefix(p.Name, key+".") }
	switch {
	case slices.Contains([]string{"format", "name", "base", "change", "exchanged_hash"}, key):
		return "at the top, before the first [heading]"
	case fingerprintReaders(new(fingerprint.Build))[key] != nil:
		return "under [fingerprint]"
	case openingReaders(new(sim.Setup))[key] != nil:
		return "under [opening]"
	case key == "blocked":
		return "under [terrain]"
	case slices.ContainsFunc(rules.Parameters(), isRule):
		return "under [rules]"
	}
	return ""
}

// readRules adds the changes in a table. TOML takes the dots in a name that is not in quotes for tables within it.
func readRules(table value, prefix string, base *rules.Set, changes []rules.Change) []rules.Change {
	keys, values := table.members()
	for _, key := range keys {
		v, name := values[key], joinKey(prefix, key)
		if _, isTable := v.content.(map[string]any); isTable {
			changes = readRules(v, name, base, changes)
			continue
		}
		change, err := readRule(name, v)
		isRepeat := func(c rules.Change) bool { return c.Parameter == change.Parameter }
		switch {
		case err != nil && homeOf(name) != "" && change.Parameter == nil && !strings.HasSuffix(homeOf(name), "[rules]"):
			v.refuse("there is no rule %q; that key belongs %s", name, homeOf(name))
		case err != nil:
			v.refuse("%v", err)
		case slices.ContainsFunc(changes, isRepeat):
			v.refuse("%s is given twice; keep one line", change.Parameter.Name)
		case !base.HasRoomFor(append(changes, change)...):
			v.refuse("a build and its bases can change at most %d generated rules", len(base.Sites))
		default:
			changes = append(changes, change)
		}
	}
	return changes
}

func readRule(name string, v value) (change rules.Change, err error) {
	if change.Parameter, err = rules.Find(name); err != nil {
		return change, err
	}
	var text string
	switch content := v.content.(type) {
	case bool:
		text = strconv.FormatBool(content)
		if change.Parameter.IsSwitch() {
			text = map[bool]string{true: "on", false: "off"}[content]
		}
	case []any:
		text = fmt.Sprint(content)
		if change.Parameter.Kind == rules.Subset {
			text = cmp.Or(strings.Join(strings.Fields(strings.Trim(text, "[]")), "+"), "none")
		}
	default:
		text = fmt.Sprint(content)
	}
	change.Value, err = change.Parameter.Parse(text)
	return change, err
}

func readHashForm(v value) state.HashForm {
	var names []string
	name := v.text(longestName)
	for _, form := range state.HashForms {
		if form.String() == name {
			return form
		}
		names = append(names, form.String())
	}
	v.refuse("%q is no form of the exchanged hash%s", name, suggestion(name, names))
	return state.Whole
}

func fingerprintReaders(f *fingerprint.Build) readers {
	const longestID = 64
	number := func(to *uint16) func(value) { return func(v value) { *to = uint16(v.whole(0, math.MaxUint16)) } }
	id := func(to *string) func(value) { return func(v value) { *to = v.text(longestID) } }
	hash := func(to *nova.Hash) func(value) {
		return func(v value) {
			text, _ := v.content.(string)
			if to.UnmarshalText([]byte(strings.TrimPrefix(strings.ToLower(text), "0x"))) != nil {
				v.refuseType("16 hex digits in quotes, as `novarec info` shows them")
			}
		}
	}
	return readers{
		"state_schema_version":    number(&f.StateSchemaVersion),
		"command_schema_version":  number(&f.CommandSchemaVersion),
		"payload_schema_version":  number(&f.PayloadSchemaVersion),
		"snapshot_schema_version": number(&f.SnapshotSchemaVersion),
		"sidecar_schema_version":  number(&f.SidecarSchemaVersion),
		"ticks_per_second":        number(&f.TicksPerSecond),
		"numeric_model_id":        id(&f.NumericModelID),
		"prng_id":                 id(&f.PRNGID),
		"rules_hash":              hash(&f.RulesHash),
		"definitions_hash":        hash(&f.DefinitionsHash),
		"map_hash":                hash(&f.MapHash),
	}
}

func readOpening(v value, b *Build) {
	v.table(openingReaders(&b.Setup))
	if v.err() == nil && len(b.Opening(0, [2]nova.Faction{}).Peek().Construction.Buildings) < len(b.Setup.HQs) {
		v.at("opening.hqs").refuse("an HQ has no room: give each the lowest cell of a free square on the map")
	}
}

func openingReaders(setup *sim.Setup) readers {
	perSlot := func(cells *[2]state.Cell) func(value) {
		return func(v value) {
			const wanted = "a cell for each of the two slots, as in [[4, 4], [118, 118]]"
			for slot, cell := range v.list(len(cells), len(cells), wanted) {
				cells[slot] = readCell(cell)
			}
		}
	}
	return readers{
		"credits":  func(v value) { setup.Credits = v.whole(0, mostCredits) },
		"fields":   func(v value) { setup.Fields = readFields(v) },
		"hqs":      perSlot(&setup.HQs),
		"builders": perSlot(&setup.Builders),
	}
}

func readFields(list value) (fields []state.Deposit) {
	const example = "{ id = 1, x = 7, y = 7, reserve = 9000 }"
	last := int64(sim.StandardSize.Width - 1)
	wanted := fmt.Sprintf("a list of at most %d fields, as in [%s]", mostFields, example)
	for _, v := range list.list(0, mostFields, wanted) {
		var field state.Deposit
		known := readers{
			"id":      func(v value) { field.ID = uint16(v.whole(1, math.MaxUint16)) },
			"x":       func(v value) { field.Cell.X = uint16(v.whole(0, last)) },
			"y":       func(v value) { field.Cell.Y = uint16(v.whole(0, last)) },
			"reserve": func(v value) { field.Remaining = v.whole(0, mostCredits) },
		}
		v.table(known)
		if keys, _ := v.members(); len(keys) < len(known) {
			v.refuse("a field needs all of id, x, y and reserve, as in %s", example)
		}
		if slices.ContainsFunc(fields, func(earlier state.Deposit) bool { return earlier.ID == field.ID }) {
			v.refuse("two fields have the id %d; give each its own", field.ID)
		}
		fields = append(fields, field)
	}
	return fields
}

func readTerrain(list value) *rules.Terrain {
	var cells [][2]int
	for _, v := range list.list(0, math.MaxInt, "a list of cells, as in [[50, 50], [50, 51]]") {
		cell := readCell(v)
		cells = append(cells, [2]int{int(cell.X), int(cell.Y)})
	}
	return rules.NewTerrain(cells)
}

func readCell(v value) state.Cell {
	last := int64(sim.StandardSize.Width - 1)
	pair := v.list(2, 2, "cells of two numbers each, as in [50, 51]")
	if pair == nil {
		return state.Cell{}
	}
	return state.CellAt(int(pair[0].whole(0, last)), int(pair[1].whole(0, last)))
}
