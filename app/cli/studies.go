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

// studyOf returns what the argument of run stands for: a study file, a shipped study, or the one run that the flags describe.
func studyOf(ctx context.Context, s *service.Service, name string, given study.Spec, flags *pflag.FlagSet) (plan study.Study, err error) {
	content, isStudy := s.ShippedStudy(ctx, name)
	if strings.HasSuffix(strings.ToLower(name), ".toml") {
		content, err = os.ReadFile(name)
	} else if !isStudy {
		return study.Study{Runs: []study.Spec{given}}, nil
	}
	shared := []string{"texts", "name", "start", "train-months", "test-months", "param", "device", "seed", "max-train"}
	flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && !slices.Contains(shared, flag.Name) {
			err = errors.Join(err, fmt.Errorf("--%s does not apply to a study file; set it in the file", flag.Name))
		}
	})
	if err != nil {
		return plan, err
	}
	return s.ReadStudy(ctx, name, content, given)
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
