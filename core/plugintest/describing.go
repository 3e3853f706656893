package plugintest

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"

	"tidings/core/host"
	"tidings/plugins/sdk"
)

// checkStdout reads the first line of a plugin that the host cannot start.
func (t *trial) checkStdout(ctx context.Context) error {
	if t.restart(ctx) == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, t.Patience)
	defer cancel()
	command := exec.CommandContext(ctx, t.path)
	command.Env = append(os.Environ(), sdk.Handshake().MagicCookieKey+"="+sdk.Handshake().MagicCookieValue, "PLUGIN_UNIX_SOCKET_DIR="+t.dir)
	stdout, err := command.StdoutPipe()
	if err != nil || command.Start() != nil {
		return skip("it does not run")
	}
	context.AfterFunc(ctx, func() { stdout.Close() })
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	cancel()
	_ = command.Wait() // it was killed
	if line != "" && !regexp.MustCompile(`^\d+\|\d+\|`).MatchString(line) {
		return fmt.Errorf("it printed %.80q before the handshake", line)
	}
	return nil
}

func (t *trial) checkDescription(context.Context) error {
	switch d := t.process.Description(); {
	case !host.IsFindable(t.path):
		return fmt.Errorf("no Tidings will find a program named %s; name it tidings-plugin-%s", filepath.Base(t.path), d.Name)
	case d.Name == "":
		return errors.New("it has no name")
	case d.Version == "":
		return errors.New("it has no version")
	case d.Summary == "":
		return errors.New("it has no summary")
	case len(d.Devices) == 0 || slices.ContainsFunc(d.Devices, func(device string) bool { return device != sdk.DeviceCPU && device != sdk.DeviceCUDA }):
		return fmt.Errorf("its devices are %q, and should be cpu, cuda or both", d.Devices)
	}
	return nil
}

// parameters is a schema that was read.
type parameters struct {
	*jsonschema.Resolved
	names []string
}

func readSchema(text json.RawMessage) (p parameters, err error) {
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		return p, fmt.Errorf("the schema is not JSON Schema: %w", err)
	}
	p.names = slices.Sorted(maps.Keys(schema.Properties))
	p.Resolved, err = schema.Resolve(nil)
	return p, err
}

func checkDefaults(text json.RawMessage) error {
	p, err := readSchema(text)
	if err != nil {
		return err
	}
	for _, name := range p.names {
		var value any
		given := p.Schema().Properties[name].Default
		if json.Unmarshal(given, &value) != nil {
			return fmt.Errorf("%s has no default", name)
		}
		if err := p.check(name, value); err != nil {
			return fmt.Errorf("the default of %s, %s, is not valid: %w", name, given, err)
		}
	}
	return nil
}

// check validates one value among the defaults of the others.
func (p parameters) check(name string, value any) error {
	values := map[string]any{name: value}
	for _, required := range p.Schema().Required {
		if property := p.Schema().Properties[required]; required != name && property != nil {
			var other any
			_ = json.Unmarshal(property.Default, &other) // one without a default fails its own check
			values[required] = other
		}
	}
	return p.Validate(values)
}

func (t *trial) checkSchema(context.Context) error {
	d := t.process.Description()
	for _, method := range d.Methods {
		if err := checkDefaults(method.Schema); err != nil {
			return fmt.Errorf("in the options of the method %s, %w", method.Name, err)
		}
	}
	return checkDefaults(d.Schema)
}

func (t *trial) checkPresets(context.Context) error {
	d := t.process.Description()
	p, err := readSchema(d.Schema)
	if len(d.Presets) == 0 {
		return skip("it has none")
	}
	for i, preset := range d.Presets {
		var values map[string]any
		if preset.Name == "" || slices.ContainsFunc(d.Presets[:i], func(other sdk.Preset) bool { return other.Name == preset.Name }) {
			return fmt.Errorf("preset %d has the name %q, which is empty or taken", i+1, preset.Name)
		}
		if json.Unmarshal(preset.Params, &values) != nil || values == nil {
			return fmt.Errorf("the preset %s is not a JSON object", preset.Name)
		}
		for _, name := range slices.Sorted(maps.Keys(values)) {
			if !slices.Contains(p.names, name) {
				return fmt.Errorf("the preset %s sets %s, which is no parameter", preset.Name, name)
			}
			if err := p.check(name, values[name]); err != nil {
				return fmt.Errorf("the preset %s sets %s to %v, which is not valid: %w", preset.Name, name, values[name], err)
			}
		}
	}
	return err
}

// checkRefusals tests the schema, since the host sends a plugin whatever that allows.
func (t *trial) checkRefusals(context.Context) error {
	p, err := readSchema(t.process.Description().Schema)
	if err != nil {
		return err
	}
	if p.check("no such parameter", 1) == nil {
		return errors.New("the schema allows a parameter that it does not list")
	}
	for _, name := range p.names {
		if p.check(name, "no such value") == nil && p.check(name, -1234.5) == nil {
			return fmt.Errorf("the schema lets %s be any text or number", name)
		}
	}
	return nil
}
