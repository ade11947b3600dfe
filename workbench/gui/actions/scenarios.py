"""The Scenario menu."""

from workbench.gui.actions.action import Action, Menu

SCENARIO: Menu = (Action("open_scenario", "Open a scenario…", lambda w: w.files.open_scenario()),)
