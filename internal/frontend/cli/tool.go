package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/errand/errand/internal/frontend/mcp"
	"github.com/errand/errand/internal/frontend/mcp/inprocess"
	"github.com/errand/errand/internal/frontend/session"
	"github.com/errand/errand/internal/lang/shorthand"
	"github.com/errand/errand/internal/platform/disk"
)

// agentTools asks the MCP server for its tools, so that each has a command with no list to keep.
var agentTools = sync.OnceValue(func() []inprocess.Tool {
	server := mcp.New(mcp.Options{})
	defer server.Close()
	client, err := inprocess.Connect(context.Background(), server.Serve)
	if err != nil {
		panic(err) // nothing but this process takes part
	}
	defer client.Close()
	tools, err := client.Tools(context.Background())
	if err != nil {
		panic(err)
	}
	return tools
})

// addToolCommands is apart from rootCommand, so that other commands do not wait for the tools to be listed.
func (p *program) addToolCommands(root *cobra.Command) {
	parent, _, _ := root.Find([]string{"session"})
	for _, tool := range agentTools() {
		parent.AddCommand(p.toolCommand(tool))
	}
}

// toolExamples are arguments for the help, of the tools whose usage does not speak for itself.
var toolExamples = map[string][]string{
	"open":       {`localhost:3000 --goal "Create the project Apollo"`},
	"act":        {`"Click New project" "Set Name to Apollo" "Click [12]"`, `'{"do": "click", "x": 40, "y": 120}'`},
	"snapshot":   {"", "--search Apollo"},
	"screenshot": {"--marks --out page.png"},
	"inspect":    {"console", "network --request 3", `styles --target "Save button" --properties color`},
	"resize":     {"390 844"},
	"save_test":  {`tests/new-project.yaml --checks 'Verify that the page shows "Apollo"'`},
	"finish":     {"--proof Apollo --flow new-project.yaml --var name=Apollo"},
	"run_task":   {`"Search for billing, then open the first result" --url localhost:3000`},
	"run_flow":   {"new-project.yaml --var name=Gemini"},
}

// toolCommand makes a command of a tool.
func (p *program) toolCommand(tool inprocess.Tool) *cobra.Command {
	var which sessionFlags
	var out string
	parameters := parametersOf(tool.Arguments)
	summary, _, _ := strings.Cut(tool.Description, "\n")
	short, _, _ := strings.Cut(strings.TrimSuffix(summary, "."), ". ")
	cmd := &cobra.Command{
		Use: dashed(tool.Name), Short: short, Long: tool.Description,
		RunE: func(cmd *cobra.Command, args []string) error {
			s, err := which.find(cmd)
			if err != nil {
				return err
			}
			arguments, err := parameters.arguments(cmd.Context(), args, p.stdin)
			if err == nil && cmd.Flags().Changed("out") {
				err = pictureFile.Check(out)
			}
			if err != nil {
				return misused(cmd, err)
			}
			// Only the session can tell which words name a file, and it would look for that in its own folder.
			if acts := tool.Name == "act" || tool.Name == "run_task"; acts && s.Folder != currentFolder() && uploading.Match(arguments) {
				return usageError{fmt.Errorf("the session takes uploads from %s, where it was started; run this command there", s.Folder)}
			}
			reply, err := p.callTool(cmd.Context(), s, tool.Name, arguments, out)
			if err != nil {
				return err
			}
			return p.printReply(which.json, reply)
		},
	}
	if cmd.Use != tool.Name {
		cmd.Aliases = []string{tool.Name}
	}
	switch tool.Name {
	case "act":
		cmd.Long = summary + "\n\nEach argument is one of these sentences. TARGET is an element's [number], or words for it.\n  " + strings.Join(shorthand.Wordings(), "\n  ") +
			"\n\nIt can also be an action in JSON, with do, element or target or x and y, value, text, to and again:" + strings.TrimPrefix(tool.Description, summary)
	case "screenshot":
		cmd.Flags().StringVar(&out, "out", "", "write the PNG to this `file` (default: one that is removed with the session)")
	}
	parameters.register(cmd)
	which.register(cmd)
	cmd.Example = "  errand session " + cmd.Use
	if examples, has := toolExamples[tool.Name]; has {
		cmd.Example = ""
		for _, example := range examples {
			cmd.Example += "\n  " + strings.TrimSpace("errand session "+cmd.Name()+" "+example)
		}
		cmd.Example = cmd.Example[1:]
	}
	return cmd
}

var pictureFile = disk.Kind{Name: "PNG picture", Endings: []string{".png"}, Start: regexp.MustCompile(`^.PNG\r\n`)}

var uploading = regexp.MustCompile(`(?i)(\b|\\n)(upload|attach)\b`)

// callTool returns an error only if nothing was done.
func (p *program) callTool(ctx context.Context, s session.Session, tool string, arguments json.RawMessage, out string) (toolReply, error) {
	controlC := make(chan os.Signal, 1)
	signal.Notify(controlC, os.Interrupt)
	client := p.sessionClient(s)
	reply, scratch, err := client.Call(ctx, tool, arguments)
	signal.Stop(controlC)
	switch unanswered := errors.Is(err, session.ErrNoReply); {
	case unanswered && len(controlC) > 0:
		reply, _, _ = client.Call(context.WithoutCancel(ctx), "result", json.RawMessage(`{"cancel": true}`))
		return interrupted(cmp.Or(reply.Text, "interrupted")), nil
	// A coding agent's shell ends a command that takes long. To stop there could leave a change half made.
	case unanswered && ctx.Err() != nil:
		return interrupted(fmt.Sprintf("running: the command was ended, but its work goes on. Do not start it again; run `%s` to wait for it.", s.Command("result"))), nil
	case unanswered:
		return readReply(session.Reply{Failed: true, Text: "uncertain: " + err.Error()})
	case err != nil:
		return toolReply{}, asOwn(err)
	case reply.Picture != nil:
		out = cmp.Or(out, filepath.Join(scratch, fmt.Sprint("screenshot-", time.Now().UnixNano(), ".png")))
		saved := succeeded(out)
		saved.File = fromCurrentFolder(out)
		return saved, pictureFile.Write(out, reply.Picture)
	}
	reply.Text = inCommands(reply.Text, s)
	return readReply(reply)
}
