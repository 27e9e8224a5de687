name: Create a project board
url: /ada/handbook/projects
task: |
  Click New Project
  Type "Launch {{unique}}" into Title
  Choose Basic Kanban from Template
  Click Create Project
  Verify that the page shows "Launch {{unique}}"
