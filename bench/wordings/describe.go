package main

import "context"

func scoreDescriptions(context.Context, app, options) (tally, error) { return nil, nil }
