package forecast

import "strings"

// Mask returns the abstract without its forecast sentences, or the very same
// string if it has none. Masking twice deletes nothing more.
func Mask(abstract string) string { return without(abstract, Spans(abstract)) }

// Spans returns the byte ranges that Mask deletes, in order: each a sentence
// with its full stop, but not the white space around it.
func Spans(abstract string) [][2]int {
	p := newParser()
	defer p.release()
	var spans [][2]int
	p.scan(abstract, func(start, end int) { spans = append(spans, [2]int{start, end}) })
	return spans
}

// riskHeading opens the risk paragraph, at times with no full stop before it.
const riskHeading = "风险提示"

// scan parses the sentences that may hold a forecast, and reports those that do.
func (p *parser) scan(text string, found func(start, end int)) {
	follows := false
	for at := 0; at < len(text); {
		start, end, hints := nextSentence(text, at)
		at = end
		if !follows && !hints.suspect() {
			continue
		}
		head, risks := text[start:end], ""
		if at := strings.Index(head, riskHeading); at >= 0 {
			head, risks = head[:at], head[at:]
		}
		// Once the forecast before it is gone, a sentence is judged alone, so it is here too.
		follows = follows && p.parse(head, true) != nothing || hints.promising() && p.parse(head, false) != nothing || hints.suspect() && betrays(head)
		switch {
		case risks != "" && hints.promising() && p.parseRisks(risks):
			found(start, end) // a forecast runs on from the risks
			follows = true
		case follows:
			found(start, start+len(head))
			follows = risks == ""
		}
	}
}

// parseRisks tells whether forecast figures follow the risk heading. Mere words
// there, such as 下调盈利预测, name a risk.
func (p *parser) parseRisks(risks string) bool {
	known := len(p.facts)
	if p.parse(risks, false) == figures {
		return true
	}
	p.facts = p.facts[:known]
	return false
}

func without(text string, spans [][2]int) string {
	if len(spans) == 0 {
		return text
	}
	var kept strings.Builder
	kept.Grow(len(text))
	at := 0
	for _, span := range spans {
		kept.WriteString(text[at:span[0]])
		at = span[1]
	}
	kept.WriteString(text[at:])
	return kept.String()
}
