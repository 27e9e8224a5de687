Feature: Projects

  Background:
    Given I am on the homepage

  Scenario Outline: Create a project with priority <priority>
    When I press "New project"
    And I fill in the following:
      | Name     | <name> {{unique}} |
      | Priority | <priority>        |
    And I press "Create project"
    And I follow "All projects"
    Then I should see the following rows:
      | Name              | Priority   |
      | <name> {{unique}} | <priority> |

    Examples:
      | name    | priority |
      | Apollo  | Urgent   |
      | Mercury | Low      |

  @smoke
  Scenario: A view has only its own projects
    When I follow "Completed" within the sidebar
    Then I should see "Single sign-on"
    But I should not see "Keyboard shortcuts"
