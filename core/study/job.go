package study

import (
	"slices"
	"strings"

	"tidings/core/gpu"
)

// State is where a job is in its life.
type State string

// The states of a job.
const (
	Queued      State = "queued"
	Running     State = "running"
	Done        State = "done"
	Failed      State = "failed"
	Cancelled   State = "cancelled"
	Interrupted State = "interrupted" // by the end of the program
)

// IsLive reports whether a job in this state has yet to end.
func (s State) IsLive() bool { return s == Queued || s == Running }

// Task is what a job is to do: a run, a study, or the test of a classifier.
type Task struct {
	Spec       Spec          `json:"spec" doc:"Of a study, only the name; of a classifier, also the model and corpus"`
	Study      *Study        `json:"study,omitempty"`
	Classifier *ClassifySpec `json:"classifier,omitempty"`
}

// TaskOf checks a run, and settles its name.
func TaskOf(spec Spec) (Task, error) {
	spec.Name = spec.RunName()
	return Task{Spec: spec}, spec.Check()
}

// Factors names the factors that the task makes.
func (t Task) Factors() []string {
	switch {
	case t.Study != nil:
		return t.Study.Factors()
	case t.Classifier != nil:
		return nil
	}
	return []string{t.Spec.RunName()}
}

// Makes reports whether the task stores the factor of that name, if only as a seed or a setting.
func (t Task) Makes(name string) bool {
	return slices.ContainsFunc(t.Factors(), func(own string) bool {
		part, within := strings.CutPrefix(name, own+"/")
		return name == own || within && strings.Contains(part, "=")
	})
}

// Job is a task in a Queue.
type Job struct {
	ID int `json:"id"`
	Task
	State    State        `json:"state" enum:"queued,running,done,failed,cancelled,interrupted"`
	Progress Progress     `json:"progress"`
	Share    float64      `json:"share" doc:"Of the whole job that is done, from 0 to 1"`
	Left     *TimeLeft    `json:"left,omitempty" doc:"Of the current run, once there is something to go by"`
	Fitted   int          `json:"fitted" doc:"Models trained"`
	Reused   int          `json:"reused" doc:"Models found stored"`
	Curves   int          `json:"curves" doc:"Fits whose losses are kept"`
	Device   string       `json:"device,omitempty"`
	GPUs     []gpu.Memory `json:"gpus,omitempty"`
	Seconds  float64      `json:"seconds" doc:"Time spent running"`
	Log      []string     `json:"log" doc:"The plugin's latest output"`
	Error    string       `json:"error,omitempty"`
}
