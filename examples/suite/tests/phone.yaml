name: A phone can open a project
device: phone
task: |
  Click Design system
  Verify that the page shows "One set of tokens for web and mobile"
