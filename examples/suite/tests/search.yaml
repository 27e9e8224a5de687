name: Search narrows the list
tags: [smoke]
task: |
  Search for billing
  Verify that the page shows "Usage-based billing"
  Verify that the page does not show "Offline mode"
