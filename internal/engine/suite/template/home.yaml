name: The home page opens
tags: [smoke]
task: |
  Go to /
  Verify that there are no console errors or broken images
