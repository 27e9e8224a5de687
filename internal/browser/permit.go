package browser

import "context"

type permitKey struct{}

// WithPermit has each command under a context ask first whether it may be sent. A process that was frozen
// in the middle of an action, and has lost its run meanwhile, so does not finish that action.
func WithPermit(ctx context.Context, permit func(context.Context) error) context.Context {
	return context.WithValue(ctx, permitKey{}, permit)
}

func permitted(ctx context.Context) error {
	if permit, ok := ctx.Value(permitKey{}).(func(context.Context) error); ok {
		return permit(ctx)
	}
	return nil
}
