name: Create a milestone
url: /ada/handbook/milestones/new
task: |
  Type "Edition {{unique}}" into Title
  Set the Due Date to 15 October 2031
  Click Create Milestone
  Verify that the page shows "has been created"
