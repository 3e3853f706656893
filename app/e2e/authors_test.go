package e2e_test

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health/grpc_health_v1"

	"tidings/core/evaluate"
	"tidings/core/plugintest"
	"tidings/examples"
)

// runIn runs a tool in a folder, with no way to fetch a Go module or to amend go.mod.
func runIn(t *testing.T, dir string, args ...string) {
	t.Helper()
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env = dir, append(os.Environ(), "GOPROXY=off", "GOFLAGS=-mod=readonly -buildvcs=false", "GOWORK=off")
	output, err := command.CombinedOutput()
	require.NoError(t, err, "%v: %s", args, output)
}

// assertJoinsTheOthers checks the plugin in a folder, and sets its factor beside those of built-in plugins.
func assertJoinsTheOthers(t *testing.T, dir, name string) workspace {
	t.Helper()
	w := newWorkspace(t)
	reports := ask[[]plugintest.Report](w, "plugins", "check", filepath.Join(dir, "tidings-plugin-"+name))
	require.Len(t, reports, 1)
	assert.Equal(t, name, reports[0].Plugin)
	assert.NoDirExists(t, w.dir)

	w.env = []string{"TIDINGS_PLUGINS=" + dir}
	w.do("demo", "--data-only", "--stocks", "70", "--days", "260", "--signal", "3")
	for _, plugin := range []string{name, "lexicon", "vendor-label"} {
		w.run(plugin, "--texts", "synthetic-news", "--train-months", "6", "--test-months", "6")
	}
	comparison := ask[evaluate.Comparison](w, "compare", name, "lexicon", "vendor-label", "--horizon", "5")
	require.Len(t, comparison.Factors, 3)
	assert.Greater(t, *comparison.Factors[0].RankIC.T, 4.0, "it must find the planted signal")
	return w
}

func TestANewGoPluginBuildsOutsideTheRepositoryAndRuns(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "mine")
	newWorkspace(t).do("plugins", "new", "my-words", "-o", dir)
	runIn(t, dir, "go", "test")
	runIn(t, dir, "go", "build", "-o", "tidings-plugin-my-words")
	w := assertJoinsTheOthers(t, dir, "my-words")
	assert.Contains(t, w.do("explain", "my-words", "--text", "公司净利润大幅增长"), "增长")

	assert.Contains(t, w.refusal("plugins", "new", "other", "-o", dir), "already there")
	assert.Contains(t, w.refusal("plugins", "new", "../up"), "cannot name a plugin")
	assert.Contains(t, w.refusal("plugins", "check", filepath.Join(dir, "README.md")), "failed: start")
}

func TestANewGoPluginGetsTheVersionsThatTidingsIsBuiltWith(t *testing.T) {
	t.Parallel()
	required, err := os.ReadFile("../../go.mod")
	require.NoError(t, err)
	for line := range strings.Lines(examples.GoSums) {
		sum := strings.Fields(line)
		assert.Contains(t, string(required), sum[0]+" "+strings.TrimSuffix(sum[1], "/go.mod"), "run make example-sums")
	}
}

func newPythonPlugin(t *testing.T) (dir string) {
	t.Helper()
	python := os.Getenv("TIDINGS_EXAMPLE_PYTHON")
	if python == "" {
		t.Skip("make test installs the example's libraries and sets TIDINGS_EXAMPLE_PYTHON")
	}
	dir = filepath.Join(t.TempDir(), "mine")
	newWorkspace(t).do("plugins", "new", "my-bayes", "--python", "-o", dir)
	runIn(t, dir, python, "build.py")
	return dir
}

func TestThePythonExampleAppearsInAComparison(t *testing.T) {
	t.Parallel()
	assertJoinsTheOthers(t, newPythonPlugin(t), "my-bayes")
}

// hostCertificate is of the kind that go-plugin makes.
func hostCertificate(t *testing.T) tls.Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P521(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{DNSNames: []string{"localhost"}, IsCA: true, BasicConstraintsValid: true, NotAfter: time.Now().Add(time.Hour)}
	template.Subject.CommonName = "localhost"
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}
}

func TestThePythonExampleAnswersItsHostAloneAndEndsWithIt(t *testing.T) {
	t.Parallel()
	own := hostCertificate(t)
	parent := exec.Command("sh", "-c", `"$0" & wait`, filepath.Join(newPythonPlugin(t), "tidings-plugin-my-bayes"))
	parent.Env = append(os.Environ(), "TIDINGS_PLUGIN=dated-text", "PLUGIN_CLIENT_CERT="+string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: own.Certificate[0]})))
	stdout, err := parent.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, parent.Start())
	defer func() { _, _ = parent.Process.Kill(), parent.Wait() }()
	line, err := bufio.NewReader(stdout).ReadString('\n')
	require.NoError(t, err)
	handshake := strings.Split(strings.TrimSpace(line), "|")
	der, err := base64.RawStdEncoding.DecodeString(handshake[5])
	require.NoError(t, err)
	served, err := x509.ParseCertificate(der)
	require.NoError(t, err)
	roots := x509.NewCertPool()
	roots.AddCert(served)
	health := func(certificates ...tls.Certificate) (string, error) {
		config := &tls.Config{Certificates: certificates, RootCAs: roots, ServerName: "localhost"}
		connection, err := grpc.NewClient("unix:"+handshake[3], grpc.WithTransportCredentials(credentials.NewTLS(config)))
		require.NoError(t, err)
		defer connection.Close()
		answer, err := grpc_health_v1.NewHealthClient(connection).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: "plugin"})
		return answer.GetStatus().String(), err
	}
	_, err = health()
	require.Error(t, err, "without a certificate")
	_, err = health(hostCertificate(t))
	require.Error(t, err, "with another's certificate")
	status, err := health(own)
	require.NoError(t, err)
	assert.Equal(t, "SERVING", status)

	require.NoError(t, parent.Process.Kill())
	_, err = io.Copy(io.Discard, stdout) // which lasts for as long as the plugin holds the pipe
	require.NoError(t, err)
	assert.NoFileExists(t, handshake[3])
}
