//go:build linux

package main

// row is a line of the table. Its unit is the millisecond, unless its title names another.
type row struct {
	id, title string
	target    target
}

// target is what errand aims at. With times, the best peer's figure is to be so many times errand's.
// With most, errand's figure is to be no more than that, or than so many times its own in the row named by of.
type target struct {
	times, most float64
	of          string
	// unranked is for a row in which less is not better.
	unranked bool
}

var drivenPeers = []string{agentBrowserName, playwrightMCPName, playwrightTunedName, playwrightName}

func trials() []trial {
	script, agents := []string{playwrightName}, []string{browserUseName, browserUseTunedName}
	issue, tests := &repeating{}, &suite{}
	return []trial{
		{peers: drivenPeers, play: reading("article"), rows: []row{
			{"snapshot-article", "snapshot, article of 3,000 elements", target{times: 5}},
			{"redraw-article", "the same, when all of it is new", target{}},
			{"load-article", "load the article and take its first snapshot", target{times: 1.5}},
			{"tokens-article", "tokens, whole article", target{times: 2}},
			{"words-article", "% of its words in that text", target{unranked: true}},
		}},
		{peers: drivenPeers, play: reading("table"), rows: []row{
			{"snapshot-table", "snapshot, table of 10,000 elements", target{times: 10}},
			{"redraw-table", "the same, when all of it is new", target{}},
			{"load-table", "load the table and take its first snapshot", target{times: 3}},
			{"tokens-table", "tokens, whole table", target{times: 2}},
			{"words-table", "% of its words in that text", target{unranked: true}},
		}},
		{peers: drivenPeers, play: reading("huge"), heavy: true, rows: []row{
			{"snapshot-huge", "snapshot, table of 100,000 elements", target{times: 15, most: 12, of: "snapshot-table"}},
			{"redraw-huge", "the same, when all of it is new", target{}},
			{"load-huge", "load the huge table and take its first snapshot", target{}},
			{"memory-huge", "own memory on it, MB", target{most: 150}},
		}},
		{peers: drivenPeers, play: clicking("article"), rows: []row{
			{"click-article", "click step, article", target{times: 3}},
			{"whole-article", "the same, ending in the whole text", target{}},
		}},
		{peers: drivenPeers, play: clicking("table"), rows: []row{
			{"click-table", "click step, table", target{times: 8}},
			{"whole-table", "the same, ending in the whole text", target{}},
			{"far-table", "the same, on a row far out of view", target{}},
		}},
		{peers: drivenPeers, play: filling("form"), rows: []row{
			{"form", "ten steps on a form", target{times: 1}},
			{"form-at-once", "its ten actions as one step", target{}},
			{"memory-form", "own memory on it, MB", target{most: 60}},
		}},
		{peers: drivenPeers, play: filling("form-evidence"), evidence: true, rows: []row{
			{"form-evidence", "ten steps with full evidence, or a screenshot each", target{times: 1}},
		}},
		{peers: drivenPeers, play: awaiting, rows: []row{
			{"slow", "click whose result takes 300 ms", target{times: 1.1}},
			{"slow-polling", "the same, on a page that polls", target{times: 1.1, most: 1.05, of: "slow"}},
			{"slow-told", "the same, without polling, when peers are told what to wait for", target{}},
		}},
		{peers: drivenPeers, play: starting, rows: []row{
			{"cold", "cold start to first snapshot", target{times: 1}},
			{"cold-cli", "the same, with `errand snapshot`", target{times: 1}},
		}},
		{play: missing, rows: []row{
			{"missing", "a step whose target is missing, until it fails", target{most: 1000}},
		}},
		{peers: script, play: loadingAsProcess, rows: []row{
			{"load-table-process", "load the table and take its snapshot, whole process", target{times: 3}},
		}},
		{peers: script, play: fillingAsProcess, rows: []row{
			{"form-process", "ten steps on a form, whole process", target{times: 1.3}},
		}},
		{peers: script, play: listing, rows: []row{
			{"list", "read 1,000 rows over 20 pages, whole process", target{times: 1.5}},
		}},
		{peers: script, prepare: issue.prepare, play: issue.play, rows: []row{
			{"gitea", "a remembered Gitea task, whole process", target{times: 1.3}},
		}},
		{peers: script, prepare: tests.prepare, play: tests.play, rows: []row{
			{"suite", "30 tests on Gitea, beside Playwright Test", target{times: 1.5}},
		}},
		{peers: agents, prepare: installBrowserUse, play: pursuing("goal", 1), rows: []row{
			{"goal", "a goal of five actions, one a reply: whole process, less the model", target{times: 5}},
			{"goal-working", "the same, from the first call to the one that ends the goal", target{}},
			{"goal-calls", "its calls", target{}},
			{"goal-tokens", "its prompt tokens, without pictures", target{times: 2}},
			{"goal-pictures", "its pictures", target{unranked: true}},
		}},
		{peers: agents, prepare: installBrowserUse, play: pursuing("goal-at-once", 5), rows: []row{
			{"goal-at-once", "that goal with all five in one reply", target{}},
			{"goal-at-once-calls", "its calls", target{}},
			{"goal-at-once-tokens", "its prompt tokens, without pictures", target{}},
		}},
	}
}

func allRows() (rows []row) {
	for _, t := range trials() {
		rows = append(rows, t.rows...)
	}
	return rows
}
