// Package errand does a task, written in plain English, in a real browser.
// Steps need no model; goals and questions take one. It checks each action against
// the page, keeps a journal of the run, and writes it out as a dataset of screenshots.
//
// Make a [Client] with [New], and give it a [Request]. For several tasks that
// go on from one another, use a [Window].
package errand

import "github.com/errand/errand/internal/engine"

type Action = engine.Action

const ActionFinished = engine.ActionFinished
const ActionStarted = engine.ActionStarted

type App = engine.App
type Batch = engine.Batch
type Bounds = engine.Bounds
type Box = engine.Box

const Cancelled = engine.Cancelled

var CheckGuide = engine.CheckGuide

type Client = engine.Client
type Cluster = engine.Cluster

const DefaultParallel = engine.DefaultParallel

type Diagnosis = engine.Diagnosis

var Doctor = engine.Doctor

type Drive = engine.Drive
type Element = engine.Element
type Embedding = engine.Embedding
type Ending = engine.Ending

var ErrEnded = engine.ErrEnded
var ErrGuideKept = engine.ErrGuideKept
var ErrUsage = engine.ErrUsage

type Event = engine.Event
type EventKind = engine.EventKind

const Failed = engine.Failed

var FilePlayer = engine.FilePlayer

type Flow = engine.Flow

var Formats = engine.Formats

type GuideOptions = engine.GuideOptions
type Judgement = engine.Judgement

var LoadFlow = engine.LoadFlow
var LoadSettings = engine.LoadSettings

type Mark = engine.Mark
type Model = engine.Model

const NeedsInput = engine.NeedsInput

var New = engine.New
var ParseFlow = engine.ParseFlow

type Plan = engine.Plan
type Profile = engine.Profile
type Question = engine.Question

const Queued = engine.Queued

type Request = engine.Request
type Result = engine.Result
type Row = engine.Row
type RowDetails = engine.RowDetails
type RowError = engine.RowError

const RunFinished = engine.RunFinished
const RunStarted = engine.RunStarted

type RunSummary = engine.RunSummary

const Running = engine.Running

type Secret = engine.Secret
type Settings = engine.Settings

var Setup = engine.Setup

type SignIn = engine.SignIn
type Similar = engine.Similar

const SimilarIsNew = engine.SimilarIsNew
const SimilarIsSame = engine.SimilarIsSame
const Skipped = engine.Skipped

type Snapshot = engine.Snapshot
type Status = engine.Status
type Step = engine.Step

const StepFinished = engine.StepFinished
const StepStarted = engine.StepStarted
const Succeeded = engine.Succeeded

type Traces = engine.Traces
type Verdict = engine.Verdict
type View = engine.View
type Window = engine.Window
