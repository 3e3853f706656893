package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tidings/core/store"
)

// Catalogue is the record of each factor of a workspace. It says what renaming or deleting one entails.
type Catalogue []Record

// NewCatalogue reads the factors' records.
func NewCatalogue(factors []store.FactorInfo) (Catalogue, error) {
	c := make(Catalogue, len(factors))
	for i, info := range factors {
		record, err := RecordOf(info)
		if err != nil {
			return nil, err
		}
		c[i] = *cmp.Or(record, new(ImportRecord(info.Name)))
	}
	return c, nil
}

// family returns the factor of a name with its settings and seeds. A sweep that never finished has only those.
func (c Catalogue) family(name string) (records []Record) {
	for _, r := range c {
		if r.Name == name || r.SeedOf == name || r.SettingOf == name {
			records = append(records, r)
		}
	}
	return records
}

// chosen returns the family of a name that the user gave, which must not be that of a part.
func (c Catalogue) chosen(name string) ([]Record, error) {
	family := c.family(name)
	if name == "" || len(family) == 0 {
		return nil, fmt.Errorf("there is no run or imported factor named %q; tidings runs lists them", name)
	}
	for _, r := range family {
		if r.Name == name && r.IsPart() {
			return nil, fmt.Errorf("%q is a part of the run %q, and is renamed or deleted with it", name, cmp.Or(r.SettingOf, r.SeedOf))
		}
	}
	return family, nil
}

// blendOf returns the first blend with that member, apart from the spared ones.
func (c Catalogue) blendOf(member string, spared ...string) (blend string, found bool) {
	for _, r := range c {
		if r.Blend != nil && slices.Contains(r.Blend.Factors, member) && !slices.Contains(spared, r.Name) {
			return r.Name, true
		}
	}
	return "", false
}

// Renaming returns the edits that rename a factor and its parts, there and in the blends that name them.
func (c Catalogue) Renaming(from, to string) (edits []store.FactorEdit, err error) {
	family, err := c.chosen(from)
	if err = cmp.Or(err, CheckName(to)); err != nil {
		return nil, err
	}
	if len(c.family(to)) > 0 {
		return nil, fmt.Errorf("the name %q is taken; choose another, or delete that factor first", to)
	}
	if blend, found := c.blendOf(to); found {
		return nil, fmt.Errorf("the blend %q has the control factor %q as a member; choose another name", blend, to)
	}
	moves := map[string]string{from: to}
	for _, r := range family {
		moves[r.Name] = to + strings.TrimPrefix(r.Name, from)
		if err := checkPrintable(moves[r.Name]); err != nil {
			return nil, err
		}
	}
	isMoved := func(name string) bool { return moves[name] != "" }
	for _, r := range c {
		if isMoved(r.Name) || r.Blend != nil && slices.ContainsFunc(r.Blend.Factors, isMoved) {
			edits = append(edits, store.FactorEdit{Name: r.Name, NewName: moves[r.Name], Record: r.renamed(moves)})
		}
	}
	return edits, nil
}

// renamed returns a copy of the record in which every name of a factor has moved.
func (r Record) renamed(moves map[string]string) Record {
	move := func(name *string) { *name = cmp.Or(moves[*name], *name) }
	for _, name := range []*string{&r.Name, &r.Spec.Name, &r.SeedOf, &r.SettingOf} {
		move(name)
	}
	if r.Sweep != nil {
		r.Sweep = &Sweep{r.Sweep.Keys, slices.Clone(r.Sweep.Settings), r.Sweep.Choices}
		for i := range r.Sweep.Settings {
			move(&r.Sweep.Settings[i].Run)
		}
	}
	if r.Blend != nil {
		r.MadeFrom, r.Blend = r.firstMembers(), &BlendSpec{r.Name, slices.Clone(r.Blend.Factors), r.Blend.Weights}
		for i := range r.Blend.Factors {
			move(&r.Blend.Factors[i])
		}
	}
	return r
}

// Deleting returns the edits that delete factors and their parts. It refuses to take a member from a blend that stays.
func (c Catalogue) Deleting(names []string) (edits []store.FactorEdit, err error) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		family, err := c.chosen(name)
		if err != nil {
			return nil, err
		}
		for _, r := range family {
			if blend, found := c.blendOf(r.Name, names...); found {
				return nil, fmt.Errorf("%q is a member of the blend %q; delete the blend first", r.Name, blend)
			}
			r.Deleted = true
			edits = append(edits, store.FactorEdit{Name: r.Name, Delete: true, Record: r})
		}
	}
	return edits, nil
}

// CheckTag refuses a tag that cannot be shown, or typed in a list.
func CheckTag(tag string) error {
	const longest = 40
	if checkPrintable(tag) != nil || len([]rune(tag)) > longest || strings.ContainsAny(tag, ",，") || tag != strings.TrimSpace(tag) {
		return fmt.Errorf("%q cannot be a tag; give 1 to %d printable characters, without a comma or a space at either end", tag, longest)
	}
	return nil
}
