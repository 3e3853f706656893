package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/spf13/cobra"

	"tidings/app/service"
	"tidings/core/figure"
	"tidings/core/host"
)

func (a *app) pluginsCommand() *cobra.Command {
	command := a.command("plugins [NAME]", "List the plugins, or one plugin's parameters and presets", 0, 1, func(ctx context.Context, s *service.Service, args []string) error {
		plugins := s.Plugins(ctx)
		if len(args) == 1 {
			i := slices.IndexFunc(plugins, func(p host.Listing) bool { return p.Name == args[0] })
			if i < 0 {
				return fmt.Errorf("there is no plugin named %q; tidings plugins lists them", args[0])
			}
			return a.plugin(plugins[i])
		}
		return a.show(plugins, func() {
			t := textTable("Name", "Version", "Devices", "")
			for _, p := range plugins {
				if p.Problem != "" {
					p.Summary = "does not start; see tidings doctor"
				}
				addRow(&t, p.Name, p.Version, strings.Join(p.Devices, ", "), p.Summary)
			}
			a.table(t)
		})
	})
	command.AddCommand(a.newPluginCommand(), a.checkPluginCommand())
	return command
}

func (a *app) plugin(p host.Listing) error {
	if p.Problem != "" {
		return errors.New(p.Problem)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(p.Schema, &schema); err != nil {
		return err
	}
	return a.show(p, func() {
		a.line("%s %s: %s\n", p.Name, p.Version, p.Summary)
		a.table(parameterTable(schema))
		for _, preset := range p.Presets {
			a.line("\n--preset %s: %s\n  %s", preset.Name, preset.Summary, preset.Params)
		}
		for _, method := range p.Methods {
			a.line("\nexplain --method %s: %s", method.Name, method.Summary)
			var options jsonschema.Schema
			if json.Unmarshal(method.Schema, &options) == nil && len(options.Properties) > 0 {
				a.table(parameterTable(options))
			}
		}
	})
}

func parameterTable(schema jsonschema.Schema) figure.Table {
	t := textTable("Parameter", "Default", "")
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		addRow(&t, name, string(schema.Properties[name].Default), schema.Properties[name].Description)
	}
	return t
}

func (a *app) doctorCommand() *cobra.Command {
	return a.command("doctor", "Check the workspace, the plugins and the GPU", 0, 0, func(ctx context.Context, s *service.Service, _ []string) error {
		checks := s.Doctor(ctx)
		err := a.show(checks, func() {
			for _, check := range checks {
				a.line("%-4s %s: %s", map[bool]string{true: "ok", false: "FAIL"}[check.OK], check.Subject, check.Detail)
			}
		})
		if i := slices.IndexFunc(checks, func(c service.Check) bool { return !c.OK }); i >= 0 {
			return fmt.Errorf("the check of %s failed", checks[i].Subject)
		}
		return err
	})
}
