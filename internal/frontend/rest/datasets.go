package rest

import (
	"archive/zip"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/store"
)

// Datasets are made from the store, and never read from SCREENSHOT_DIR: that holds people's own files too.

type datasets struct {
	Apps []datasetApp `json:"apps"`
}

type datasetApp struct {
	Name     string        `json:"name"`
	Title    string        `json:"title"`
	Download string        `json:"download"`
	Tasks    []datasetTask `json:"tasks"`
}

type datasetTask struct {
	Name      string         `json:"name"`
	Task      string         `json:"task"`
	Title     string         `json:"title" doc:"The task with its values put in"`
	Run       string         `json:"run"`
	Status    journal.Status `json:"status"`
	Uncertain bool           `json:"uncertain"`
	Rehearsal bool           `json:"rehearsal"`
	Started   time.Time      `json:"started"`
	Cover     string         `json:"cover" doc:"The address of its last screenshot, if it has one"`
	Download  string         `json:"download"`
}

type datasetFiles struct {
	Pictures []datasetFile `json:"pictures"`
	Files    []datasetFile `json:"files"`
}

type datasetFile struct {
	Name  string `json:"name"`
	URL   string `json:"url"`
	Marks bool   `json:"marks"`
}

type appName struct {
	App string `path:"app"`
}

type taskName struct {
	App  string `path:"app"`
	Task string `path:"task"`
}

var typesByExtension = map[string]string{".png": typePNG, ".json": typeJSON, ".html": typeHTML}

func (s *server) addDatasets() {
	handle(s, route{id: "list-datasets", pattern: "GET /api/datasets", summary: "List the datasets by app and task"}, s.listDatasets)
	handle(s, route{id: "download-app", pattern: "GET /api/datasets/{app}/download", summary: "Download an app's datasets", types: []string{typeZIP}},
		func(ctx context.Context, in *appName) (*huma.StreamResponse, error) {
			return s.packDatasets(ctx, in.App, "")
		})
	handle(s, route{id: "download-task", pattern: "GET /api/datasets/{app}/{task}/download", summary: "Download a task's dataset", types: []string{typeZIP}},
		func(ctx context.Context, in *taskName) (*huma.StreamResponse, error) {
			return s.packDatasets(ctx, in.App, in.Task)
		})
	handle(s, route{id: "list-dataset", pattern: "GET /api/runs/{id}/dataset", summary: "List the files of a run's dataset"}, s.listDataset)
	handle(s, route{id: "get-dataset-file", pattern: "GET /api/runs/{id}/dataset/{name}", summary: "Get a file of a run's dataset", types: []string{typePNG, typeJSON, typeHTML}},
		func(ctx context.Context, in *namedFile) (*huma.StreamResponse, error) {
			files, err := s.datasetOf(ctx, in.ID)
			if err != nil {
				return nil, err
			}
			at := slices.IndexFunc(files, func(f export.File) bool { return f.Name == in.Name })
			if at < 0 {
				return nil, problem(http.StatusNotFound, fmt.Sprintf("the dataset has no file %q; %s/dataset lists them", in.Name, runPath(in.ID)))
			}
			content, err := files[at].Content()
			return inline(typesByExtension[path.Ext(in.Name)], content), err
		})
}

func (s *server) listDatasets(ctx context.Context, _ *struct{}) (*reply[datasets], error) {
	latest, err := s.Client.Store().Datasets(ctx, export.FolderOf)
	apps := []datasetApp{}
	for _, d := range latest {
		address := "/api/datasets/" + url.PathEscape(d.AppFolder)
		if len(apps) == 0 || apps[len(apps)-1].Name != d.AppFolder {
			apps = append(apps, datasetApp{Name: d.AppFolder, Title: d.App, Download: address + "/download"})
		}
		task := datasetTask{
			Name: d.TaskFolder, Task: d.Task, Title: d.Title, Run: d.ID, Status: d.Status, Uncertain: d.Uncertain, Rehearsal: d.Rehearsal,
			Started: d.Started, Download: address + "/" + url.PathEscape(d.TaskFolder) + "/download",
		}
		if d.Cover > 0 {
			task.Cover = fmt.Sprintf("%s/screenshots/%d", runPath(d.ID), d.Cover)
		}
		apps[len(apps)-1].Tasks = append(apps[len(apps)-1].Tasks, task)
	}
	return replyWith(datasets{apps}, err)
}

func (s *server) datasetOf(ctx context.Context, id string) ([]export.File, error) {
	if _, err := s.Queue.Ended(ctx, id); err != nil {
		return nil, err
	}
	events, err := s.Client.Store().Evidence(ctx, id)
	if err != nil {
		return nil, err
	}
	return export.Files(id, events), nil
}

func (s *server) listDataset(ctx context.Context, in *RunID) (*reply[datasetFiles], error) {
	files, err := s.datasetOf(ctx, in.ID)
	list := datasetFiles{[]datasetFile{}, []datasetFile{}}
	for _, f := range files {
		file := datasetFile{f.Name, runPath(in.ID) + "/dataset/" + url.PathEscape(f.Name), strings.HasSuffix(f.Name, "_labeled.png")}
		if path.Ext(f.Name) == ".png" {
			list.Pictures = append(list.Pictures, file)
		} else {
			list.Files = append(list.Files, file)
		}
	}
	return replyWith(list, err)
}

// packDatasets streams a ZIP of an app's tasks, or of the one that is named.
func (s *server) packDatasets(ctx context.Context, app, task string) (*huma.StreamResponse, error) {
	latest, err := s.Client.Store().Datasets(ctx, export.FolderOf)
	latest = slices.DeleteFunc(latest, func(d store.Dataset) bool { return d.AppFolder != app || task != "" && d.TaskFolder != task })
	if err == nil && len(latest) == 0 {
		err = problem(http.StatusNotFound, fmt.Sprintf("there is no dataset %q; /api/datasets lists them", path.Join(app, task)))
	}
	return raw(func(w http.ResponseWriter, _ *http.Request) {
		attach(w, strings.TrimSuffix(app+"-"+task, "-")+".zip", typeZIP)
		archive := zip.NewWriter(w)
		for _, d := range latest {
			files, err := s.datasetOf(ctx, d.ID)
			if err == nil {
				err = export.Pack(archive, path.Join(app, d.TaskFolder), files, d.Started)
			}
			if err != nil {
				_ = s.explain(ctx, err)
				panic(http.ErrAbortHandler) // the status has been sent, and half an archive must not pass for a whole
			}
		}
		_ = archive.Close() // the client may have left
	}), err
}
