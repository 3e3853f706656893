package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tidings/app/service"
	"tidings/core/study"
	"tidings/studies"
)

// runsOf returns what the argument of run stands for: a study file's runs, a shipped study's, or the one that the flags describe.
func runsOf(ctx context.Context, s *service.Service, name string, given study.Spec, flags *pflag.FlagSet) (specs []study.Spec, err error) {
	content, isStudy := s.ShippedStudy(ctx, name)
	if strings.HasSuffix(strings.ToLower(name), ".toml") {
		content, err = os.ReadFile(name)
	} else if !isStudy {
		return []study.Spec{given}, nil
	}
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains([]string{"texts", "start", "train-months", "test-months", "param"}, flag.Name) {
			err = errors.Join(err, fmt.Errorf("--%s does not apply to a study file; set it in the file", flag.Name))
		}
	})
	if err != nil {
		return nil, err
	}
	return study.Parse(name, content, study.Shared{Texts: given.Texts, Start: given.Start, TrainMonths: given.TrainMonths, TestMonths: given.TestMonths, Params: given.Params})
}

func (a *app) studiesCommand() *cobra.Command {
	return a.command("studies [NAME]", "List the shipped studies, or print one to copy and edit", 0, 1, func(_ context.Context, _ *service.Service, args []string) error {
		if len(args) == 0 {
			return a.show(studies.Names(), func() { a.line("%s", strings.Join(studies.Names(), "\n")) })
		}
		content, found := studies.File(args[0])
		if !found {
			return fmt.Errorf("there is no study named %q; choose from %q", args[0], studies.Names())
		}
		return a.show(string(content), func() { fmt.Fprintf(a.stdout, "%s", content) })
	})
}
