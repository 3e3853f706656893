package market

import (
	"fmt"
	"slices"
)

// Nearby is a date of some list, between its neighbours there.
type Nearby struct {
	Date     string `json:"date"`
	Previous string `json:"previous,omitempty"`
	Next     string `json:"next,omitempty"`
	First    string `json:"first"`
	Last     string `json:"last"`
}

// Latest finds the last of some rising dates that is not after a given one. No date means the last of all.
func Latest(dates []Date, date string) (at int, _ Nearby, err error) {
	if at = len(dates) - 1; date != "" {
		day, err := ParseDate(date)
		if err != nil {
			return 0, Nearby{}, err
		}
		after, _ := slices.BinarySearch(dates, day+1)
		if at = after - 1; at < 0 {
			return 0, Nearby{}, fmt.Errorf("there is nothing to show on %s; choose a date from %s to %s", day, dates[0], dates[len(dates)-1])
		}
	}
	n := Nearby{Date: dates[at].String(), First: dates[0].String(), Last: dates[len(dates)-1].String()}
	if at > 0 {
		n.Previous = dates[at-1].String()
	}
	if at+1 < len(dates) {
		n.Next = dates[at+1].String()
	}
	return at, n, nil
}
