name: File an issue
url: /ada/handbook/issues
task: |
  File the issue "Crash {{unique}}"
  Verify that the page title contains "Crash {{unique}}"
