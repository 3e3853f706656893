package expression

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// markRisk marks the clauses from each risk heading to the end of its paragraph. The title holds no heading.
func markRisk(text string, clauses []clause) {
	titleEnd := strings.IndexByte(text, '\n')
	inRisk, awaitingList := false, false
	for i, c := range clauses {
		if c.start < titleEnd {
			continue
		}
		if inRisk {
			between := text[clauses[i-1].end:c.start]
			startsLine := strings.ContainsAny(between, "\r\n")
			inRisk = !startsLine || !startsSection(text[c.start:c.end]) && (awaitingList || continuesRisk(between, text[c.start:]))
		}
		heading, alone := riskHeading(text[c.start:c.end])
		inRisk, awaitingList = inRisk || heading, alone
		clauses[i].inRisk = inRisk
	}
}

// riskHeading reports whether a clause opens the risk paragraph, and whether it does no more than that.
func riskHeading(clause string) (heading, alone bool) {
	if !mentionsRisk(clause) {
		return false, false
	}
	words := strings.TrimRight(withoutBullet(clause), "】])） \u3000")
	if slices.Contains([]string{
		"风险", "风险因素", "风险分析", "主要风险", "投资风险", "风险点", "风险警示", "风险揭示", "潜在风险", "核心风险",
		"下行风险", "主要风险因素", "核心假设风险", "评级面临的主要风险",
		"risk", "risks", "risk factors", "risk warning", "risk warnings", "risk analysis", "key risks", "main risks",
		"major risks", "downside risks", "investment risks", "potential risks",
	}, strings.ToLower(words)) || strings.HasSuffix(words, "风险提示") && !strings.Contains(words, "发布") {
		return true, true
	}
	if strings.HasPrefix(words, "风险提示") {
		return !strings.Contains(words, "公告"), false
	}
	for _, opening := range []string{
		"风险因素】", "风险因素 ", "风险因素包括", "风险分析】", "风险分析 ", "主要风险】", "主要风险 ", "主要风险包括", "主要风险在于",
		"Risks include", "Key risks include", "Downside risks include",
	} {
		if len(words) >= len(opening) && strings.EqualFold(words[:len(opening)], opening) {
			return true, false
		}
	}
	return false, false
}

func mentionsRisk(words string) bool {
	return strings.Contains(words, "风险") || strings.Contains(words, "isk") || strings.Contains(words, "ISK")
}

// withoutBullet drops what may stand before a heading: "3）", "【", "五、", or the "l " that a bullet becomes in a PDF.
func withoutBullet(clause string) string {
	if len(clause) > 2 && clause[1] == ' ' {
		clause = clause[2:]
	}
	return strings.TrimLeftFunc(clause, func(r rune) bool {
		if isHan(r) {
			return strings.ContainsRune("一二三四五六七八九十", r)
		}
		return !unicode.IsLetter(r)
	})
}

// startsSection reports whether a clause is the heading of another part of the report.
func startsSection(clause string) bool {
	words := strings.ToLower(withoutBullet(clause))
	return !mentionsRisk(words) && !strings.Contains(words, "预期") && slices.ContainsFunc([]string{
		"投资建议", "投资要点", "投资评级", "盈利预测", "估值", "事件", "事项", "评论", "点评", "核心观点", "valuation", "investment",
	}, func(heading string) bool { return strings.HasPrefix(words, heading) })
}

// continuesRisk reports whether the line that starts rest goes on with a list of risks: the line before
// stopped short at the marks in between, or this one is numbered or speaks of what might go wrong.
func continuesRisk(between, rest string) bool {
	if first, _ := utf8.DecodeRuneInString(rest); strings.ContainsAny(between, "；;，,：:") || unicode.Is(unicode.No, first) {
		return true
	}
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	number := strings.TrimLeft(rest, "(（")
	if digits := leadingDigits(number); digits == 1 || digits == 2 {
		mark := strings.TrimLeftFunc(number, unicode.IsDigit)
		if r, size := utf8.DecodeRuneInString(mark); strings.ContainsRune(").、", narrow(r)) && leadingDigits(mark[size:]) == 0 {
			return true
		}
	}
	return slices.ContainsFunc([]string{"风险", "不及预期", "不达预期", "如果", "若", "不利影响", "负面影响"},
		func(word string) bool { return strings.Contains(rest, word) })
}
