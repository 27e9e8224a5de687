name: Create a repository
url: /repo/create
task: |
  Type "repo-{{unique}}" into Repository Name
  Click Create Repository
  Verify that the URL ends with "/ada/repo-{{unique}}"
