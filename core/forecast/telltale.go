package forecast

import (
	"regexp"
	"strings"
)

const revised = `(?:[上下][调修]|调[高低升降])`

// telltale matches wording from which no figure can be read, but which gives the direction of a revision away.
var telltale = regexp.MustCompile(`(?:^|[，,；;：:\s]|我们|因此|所以|故)(?:小幅|略微|相应|适当)?` + revised + `[^，,；;指]{0,8}(?:预期|预测|预估|估值|利润|盈利|业绩)(?:[^指]|$)` +
	`|预[测估期][：:]\s*` + revised + `|预[计测].*前值`)

// betrays reports whether a sentence that the parser found nothing in must go all the same. A target price follows from the forecasts.
func betrays(sentence string) bool {
	if strings.Contains(sentence, "目标价") {
		return true
	}
	return (strings.Contains(sentence, "调") || strings.Contains(sentence, "修") || strings.Contains(sentence, "前值")) && telltale.MatchString(sentence)
}
