package sdk

import (
	"context"

	"github.com/hashicorp/go-plugin"
	"google.golang.org/grpc"
	protobuf "google.golang.org/protobuf/proto"

	"tidings/plugins/proto"
)

// ServiceName is what a host dispenses from go-plugin to get a *Client.
const ServiceName = "tidings"

// Handshake identifies Tidings plugins and the version of the wire contract.
func Handshake() plugin.HandshakeConfig {
	return plugin.HandshakeConfig{ProtocolVersion: 1, MagicCookieKey: "TIDINGS_PLUGIN", MagicCookieValue: "dated-text"}
}

// Services returns the go-plugin set that serves the plugins; a host passes none.
func Services(plugins ...Plugin) plugin.PluginSet {
	return plugin.PluginSet{ServiceName: &transport{plugins: plugins}}
}

type transport struct {
	plugin.NetRPCUnsupportedPlugin
	plugins []Plugin
}

func (t *transport) GRPCServer(_ *plugin.GRPCBroker, s *grpc.Server) error {
	proto.RegisterPluginServer(s, &server{plugins: t.plugins})
	return nil
}

func (*transport) GRPCClient(_ context.Context, _ *plugin.GRPCBroker, conn *grpc.ClientConn) (any, error) {
	return &Client{wire: proto.NewPluginClient(conn)}, nil
}

// batchBytes keeps messages well under gRPC's default limit of 4 MiB.
const batchBytes = 1 << 20

// inBatches encodes items and hands them to send, about batchBytes at a time.
func inBatches[T any, M protobuf.Message](items []T, encode func(T) M, send func([]M) error) error {
	const framing = 4
	var batch []M
	size := 0
	for i, item := range items {
		message := encode(item)
		batch = append(batch, message)
		size += protobuf.Size(message) + framing
		if size >= batchBytes || i == len(items)-1 {
			if err := send(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
	}
	return nil
}
