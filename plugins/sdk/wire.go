package sdk

import (
	"encoding/json"

	"tidings/plugins/proto"
)

// This file converts between the SDK's types and the wire's, a pair at a time.

func convert[A, B any](from []A, one func(A) B) []B {
	if len(from) == 0 {
		return nil
	}
	to := make([]B, len(from))
	for i, item := range from {
		to[i] = one(item)
	}
	return to
}

func encodeDescription(d Description) *proto.Description {
	return &proto.Description{
		Name: d.Name, Version: d.Version, Summary: d.Summary, Devices: d.Devices, SchemaJson: string(d.Schema), Explains: d.Explains, Embeds: d.Embeds,
		Methods: convert(d.Methods, func(m Method) *proto.Method {
			return &proto.Method{Name: m.Name, Summary: m.Summary, SchemaJson: string(m.Schema)}
		}),
		Presets: convert(d.Presets, func(p Preset) *proto.Preset {
			return &proto.Preset{Name: p.Name, Summary: p.Summary, ParamsJson: string(p.Params)}
		}),
	}
}

func decodeDescription(d *proto.Description) Description {
	return Description{
		Name: d.Name, Version: d.Version, Summary: d.Summary, Devices: d.Devices, Schema: json.RawMessage(d.SchemaJson), Explains: d.Explains, Embeds: d.Embeds,
		Methods: convert(d.Methods, func(m *proto.Method) Method {
			return Method{Name: m.Name, Summary: m.Summary, Schema: json.RawMessage(m.SchemaJson)}
		}),
		Presets: convert(d.Presets, func(p *proto.Preset) Preset {
			return Preset{Name: p.Name, Summary: p.Summary, Params: json.RawMessage(p.ParamsJson)}
		}),
	}
}

func encodePlan(p Plan) *proto.PlanResponse {
	return &proto.PlanResponse{
		Fields:         convert(p.Fields, func(f Field) string { return string(f) }),
		DropTitlesWith: p.DropTitlesWith, Reports: p.Reports,
		SampleDays: int32(p.Shape.Days), SamplePerDay: int32(p.Shape.PerDay),
		Target: string(p.Target.Kind), TargetHorizon: int32(p.Target.Horizon), TargetCuts: p.Target.Cuts,
		TargetBefore: int32(p.Target.Before), TargetAfter: int32(p.Target.After), TargetRaw: p.Target.Raw,
		Trade:       string(p.Trade),
		Aggregation: string(p.Aggregation.Kind), AggregationDays: int32(p.Aggregation.Days),
		Device: p.Device, Precision: p.Precision, OneCore: p.OneCore,
		Outside: convert(p.Outside, func(r Resource) *proto.Resource {
			return &proto.Resource{Kind: r.Kind, Name: r.Name, Files: r.Files, Date: r.Date}
		}),
	}
}

func decodePlan(p *proto.PlanResponse) Plan {
	return Plan{
		Fields:         convert(p.Fields, func(f string) Field { return Field(f) }),
		DropTitlesWith: p.DropTitlesWith, Reports: p.Reports,
		Shape: Shape{Days: int(p.SampleDays), PerDay: int(p.SamplePerDay)},
		Target: Target{
			Kind: TargetKind(p.Target), Horizon: int(p.TargetHorizon), Cuts: p.TargetCuts,
			Before: int(p.TargetBefore), After: int(p.TargetAfter), Raw: p.TargetRaw,
		},
		Trade:       Trade(p.Trade),
		Aggregation: Aggregation{Kind: AggregationKind(p.Aggregation), Days: int(p.AggregationDays)},
		Device:      p.Device, Precision: p.Precision, OneCore: p.OneCore,
		Outside: convert(p.Outside, func(r *proto.Resource) Resource {
			return Resource{Kind: r.Kind, Name: r.Name, Files: r.Files, Date: r.Date}
		}),
	}
}

func encodeJob(name string, j Job) *proto.Job {
	return &proto.Job{Name: name, ParamsJson: string(j.Params), Device: j.Device, Artifact: j.Artifact, Cache: j.Cache}
}

func decodeJob(j *proto.Job) Job {
	return Job{Params: json.RawMessage(j.ParamsJson), Device: j.Device, Artifact: j.Artifact, Cache: j.Cache}
}

func encodeClass(c Class) *proto.Class { return &proto.Class{Name: c.Name, Value: c.Value} }

func decodeClass(c *proto.Class) Class { return Class{Name: c.Name, Value: c.Value} }

func encodeDocument(d Document) *proto.Document {
	return &proto.Document{Title: d.Title, Body: d.Body, Source: d.Source, Label: d.Label, Revision: d.Revision}
}

func decodeDocument(d *proto.Document) Document {
	return Document{Title: d.Title, Body: d.Body, Source: d.Source, Label: d.Label, Revision: d.Revision}
}

func encodeSample(s Sample) *proto.Sample {
	return &proto.Sample{
		Documents: convert(s.Items, func(item Item) int32 { return int32(item.Document) }),
		DaysAgo:   convert(s.Items, func(item Item) int32 { return int32(item.DaysAgo) }),
	}
}

func decodeSample(s *proto.Sample) Sample {
	items := make([]Item, len(s.Documents))
	for i := range items {
		items[i] = Item{Document: int(s.Documents[i]), DaysAgo: int(s.DaysAgo[i])}
	}
	return Sample{Items: items}
}

func encodeExample(e Example) *proto.Example {
	return &proto.Example{Sample: encodeSample(e.Sample), Day: int32(e.Day), Target: e.Target, ClassIndex: int32(e.Class)}
}

func decodeExample(e *proto.Example) Example {
	return Example{Sample: decodeSample(e.Sample), Day: int(e.Day), Target: e.Target, Class: int(e.ClassIndex)}
}

func encodeProgress(p Progress) *proto.Progress {
	return &proto.Progress{Stage: p.Stage, Done: int64(p.Done), Total: int64(p.Total), Metrics: p.Metrics}
}

func decodeProgress(p *proto.Progress) Progress {
	return Progress{Stage: p.Stage, Done: int(p.Done), Total: int(p.Total), Metrics: p.Metrics}
}

func encodeFinding(f Finding) *proto.Finding {
	return &proto.Finding{
		Title: f.Title, Chart: f.Chart, Labels: f.Labels, Mark: f.Mark, Note: f.Note, Warning: f.Warning,
		Columns: convert(f.Columns, func(c Column) *proto.Column { return &proto.Column{Name: c.Name, Values: c.Values} }),
	}
}

func decodeFinding(f *proto.Finding) Finding {
	return Finding{
		Title: f.Title, Chart: f.Chart, Labels: f.Labels, Mark: f.Mark, Note: f.Note, Warning: f.Warning,
		Columns: convert(f.Columns, func(c *proto.Column) Column { return Column{Name: c.Name, Values: c.Values} }),
	}
}

func encodeScore(s Score) *proto.Score {
	return &proto.Score{Value: s.Value, Probabilities: s.Probabilities, Abstain: s.Abstain, Embedding: s.Embedding}
}

func decodeScore(s *proto.Score) Score {
	return Score{Value: s.GetValue(), Probabilities: s.GetProbabilities(), Abstain: s.GetAbstain(), Embedding: s.GetEmbedding()}
}

func encodeExplanation(e Explanation) *proto.Explanation {
	return &proto.Explanation{
		Method: e.Method, Score: encodeScore(e.Score), Base: e.Base, Signed: e.Signed, Tokens: e.Tokens, Documents: e.Documents, Days: e.Days, Note: e.Note,
		Spans: convert(e.Spans, func(s Span) *proto.Span {
			return &proto.Span{Item: int32(s.Item), Start: int32(s.Start), End: int32(s.End), Term: s.Term, Weight: s.Weight}
		}),
		Arrays: convert(e.Arrays, func(a Array) *proto.Array {
			axes := convert(a.Axes, func(x Axis) *proto.Axis { return &proto.Axis{Name: x.Name, Labels: x.Labels} })
			return &proto.Array{Name: a.Name, Axes: axes, Values: a.Values}
		}),
	}
}

func decodeExplanation(e *proto.Explanation) Explanation {
	return Explanation{
		Method: e.Method, Score: decodeScore(e.Score), Base: e.Base, Signed: e.Signed, Tokens: e.Tokens, Documents: e.Documents, Days: e.Days, Note: e.Note,
		Spans: convert(e.Spans, func(s *proto.Span) Span {
			return Span{Item: int(s.Item), Start: int(s.Start), End: int(s.End), Term: s.Term, Weight: s.Weight}
		}),
		Arrays: convert(e.Arrays, func(a *proto.Array) Array {
			axes := convert(a.Axes, func(x *proto.Axis) Axis { return Axis{Name: x.Name, Labels: x.Labels} })
			return Array{Name: a.Name, Axes: axes, Values: a.Values}
		}),
	}
}
