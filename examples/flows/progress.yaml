# A look-up: what it reads is the run's answer, on stdout.
version: 1
task: Click {{project}}, then read the Progress
url: http://localhost:3000
vars:
  project: Offline mode
