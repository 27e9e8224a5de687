# A change with variables: once with --var, or once for each row of projects.csv.
version: 1
task: Create a project named {{name}} with status {{status}} and priority {{priority}}
url: http://localhost:3000
vars:
  name: Apollo
  status: Planned
  priority: High
guide:
  title: Start a new project
  blur: [Robin Vale]
  captions:
    Type {{name}} into Name: Give the project a **Name**
