package market

import (
	_ "embed" // the built-in table
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

//go:embed rules.toml
var builtInRules string

// RulesFile returns the text of the built-in table, for users to edit.
func RulesFile() []byte { return []byte(builtInRules) }

// BuiltInRules returns the table that ships with the program.
func BuiltInRules() (Rules, error) { return parseRules(builtInRules) }

// ReadRules reads a table of rules, or the built-in one if the file does not exist.
func ReadRules(path string) (Rules, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = RulesFile()
	} else if err != nil {
		return Rules{}, err
	}
	rules, err := parseRules(string(text))
	if err != nil {
		return Rules{}, fmt.Errorf("%s: %w; correct the file, or remove it to use the built-in rules", path, err)
	}
	return rules, nil
}

func parseRules(text string) (rules Rules, err error) {
	err = toml.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).DisallowUnknownFields().Decode(&rules)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return rules, fmt.Errorf("line %d: unknown key %s", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return rules, fmt.Errorf("line %d: %w", line, err)
	}
	if err != nil {
		return rules, err
	}
	return rules, rules.check()
}

func (r Rules) check() error {
	if len(r.Boards) == 0 {
		return errors.New("there is no [[board]]")
	}
	if err := checkList("stamp_duty", r.StampDuty, func(d DutyRule) []float64 { return []float64{d.Rate} }); err != nil {
		return err
	}
	var codes []string
	for _, board := range r.Boards {
		if err := board.check(codes); err != nil {
			return fmt.Errorf("board %q: %w", board.Name, err)
		}
		codes = append(codes, board.Codes...)
	}
	return nil
}

func (b Board) check(taken []string) error {
	switch {
	case len(b.Codes) == 0 || slices.Contains(b.Codes, ""):
		return errors.New("codes must say how its tickers begin")
	case slices.ContainsFunc(b.Codes, func(code string) bool { return slices.Contains(taken, code) }):
		return errors.New("an earlier board has one of its codes")
	case b.MinShares < 0 || b.LotShares < 0 || slices.ContainsFunc(b.Listings, func(l ListingRule) bool { return l.Days < 0 }):
		return errors.New("min_shares, lot_shares and days cannot be negative")
	}
	if err := checkList("limits", b.Limits, func(l LimitRule) []float64 { return []float64{l.Limit, l.ST} }); err != nil {
		return err
	}
	return checkList("listings", b.Listings, func(l ListingRule) []float64 { return []float64{l.Up, l.Down} })
}

func checkList[R dated](name string, rules []R, shares func(R) []float64) error {
	for i, rule := range rules {
		if i > 0 && rule.start() <= rules[i-1].start() {
			return fmt.Errorf("%s, entry %d: the dates must rise", name, i+1)
		}
		for _, share := range shares(rule) {
			if valid := share >= 0 && share < 1; !valid {
				return fmt.Errorf("%s, entry %d: %g is not a share from 0 to below 1 (write 10%% as 0.10)", name, i+1, share)
			}
		}
	}
	return nil
}
