package suite

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Files is how the files that bear on a suite stood at some time, by their full paths.
type Files map[string]stamp

type stamp struct{ changed, size int64 }

// Polling works alike on every system, and in the folders that containers and virtual machines share.
const pollEvery = 250 * time.Millisecond

// Files looks at the project's file, the flows and features, and all that the project says to watch.
func (s *Suite) Files() Files {
	files := Files{}
	note := func(path string) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() && !s.isOutput(path) {
			files[absolute(path)] = stamp{info.ModTime().UnixNano(), info.Size()}
		}
	}
	// A folder that cannot be read has been reported when the suite was loaded.
	for _, root := range slices.Concat([]string{s.project.path}, s.roots, s.helpers) {
		if note(root); isFolder(root) {
			_ = walk(root, func(path string) {
				if isYAML(path) || isFeature(path) {
					note(path)
				}
			})
		}
	}
	for _, path := range s.project.Watch {
		note(s.project.resolve(path))
		_ = walk(s.project.resolve(path), note)
	}
	return files
}

func (s *Suite) isOutput(path string) bool {
	return !isYAML(path) && !isFeature(path) && slices.ContainsFunc(s.options.Outputs, func(output string) bool {
		return output != "" && (absolute(output) == absolute(path) || absolute(output) == filepath.Dir(absolute(path)))
	})
}

// AwaitChange waits until some files differ from how they were and have come to rest, and returns those.
func (s *Suite) AwaitChange(ctx context.Context, before Files) (changed []string, err error) {
	for last := before; ; {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(pollEvery):
		}
		now := s.Files()
		if maps.Equal(now, last) && !maps.Equal(now, before) {
			either := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(now)))
			return slices.DeleteFunc(either, func(path string) bool { return now[path] == before[path] }), nil
		}
		last = now
	}
}

// Narrow keeps only the tests in some files, unless one of those is no test's and so may bear on all.
func (s *Suite) Narrow(changed []string) {
	in := func(t *test) string { return absolute(t.file.path) }
	for _, path := range changed {
		if slices.Contains(s.helpers, path) || !slices.ContainsFunc(s.tests, func(t *test) bool { return in(t) == path }) {
			return
		}
	}
	if changed != nil {
		s.tests = slices.DeleteFunc(s.options.Selection.Shard.of(s.tests), func(t *test) bool { return !slices.Contains(changed, in(t)) })
		s.options.Selection.Shard = Shard{}
	}
}
