name: A project's page shows its progress
tags: [smoke]
task: |
  Click Offline mode
  Verify that the Progress is 65%
  Verify that there are no console errors, failed requests or broken images
