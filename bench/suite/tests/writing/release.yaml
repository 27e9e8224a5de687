name: Publish a release
url: /ada/handbook/releases/new
task: |
  Type "v-{{unique}}" into Tag name
  Type "Spring {{unique}}" into Release title
  Click Publish Release
  Verify that the page shows "Spring {{unique}}"
