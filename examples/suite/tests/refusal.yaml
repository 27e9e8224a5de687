name: The form tells why it could not save
task: |
  Answer POST /api/projects with 422 and {"error": "that name is taken"}
  Click New project
  Type Apollo into Name
  Click Create project
  Verify that the page shows "that name is taken"
