package sdk

import (
	"context"

	"google.golang.org/grpc/metadata"
)

const outlineHeader = "tidings-outline"

// AsOutline marks a host's call of Plan as made only to draw the folds.
func AsOutline(ctx context.Context) context.Context {
	return metadata.AppendToOutgoingContext(ctx, outlineHeader, "true")
}

// IsOutline tells a plugin's Plan that nothing will be fitted or scored, so it should download nothing and may leave Outside empty.
func IsOutline(ctx context.Context) bool {
	return len(metadata.ValueFromIncomingContext(ctx, outlineHeader)) > 0
}
