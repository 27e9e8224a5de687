// Package errand does a task, written in plain English, in a real browser.
// Steps need no model; goals and questions take one. It checks each action against
// the page, keeps a journal of the run, and writes it out as a dataset of screenshots.
//
// Make a [Client] with [New], and pass a [Request] to [Client.Run]. From there:
//
//   - a [Window] does several tasks that go on from one another;
//   - a [Flow] repeats a run with no model;
//   - a [Batch] does a task once for each row of a table;
//   - a [Profile] keeps sign-ins;
//   - [Client.Export] writes a run as a guide, a video, a test or data.
package errand
