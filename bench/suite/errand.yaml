# The benchmark's suite, for a Gitea with the sample data of internal/harness/giteaserver. It gives the address with --url.
# ../peers/suite has the same tests for Playwright Test, so change both together.
url: http://localhost:3000
tests: tests
sign_ins:
  ada: sign-in.yaml
sign_in: ada
steps:
  File the issue {{title}}: |
    Click New Issue
    Type {{title}} into the title
    Click Create Issue
