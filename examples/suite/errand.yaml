# A suite for the practice tracker. Run it with: errand test examples/suite
url: http://localhost:3000
start: errand demo --serve
tests: tests

steps:
  There is a project called {{name}}: |
    Send a POST request to /api/projects with {"name": "{{name}}"}
    Go to /
