name: A new status is kept
task: |
  There is a project called "Gemini {{unique}}"
  Open "Gemini {{unique}}"
  Set Status to In Progress
  Reload the page
  Verify that the Status is "In Progress"
