efield_library(ui
  SOURCES
    action_widgets.cpp actions.cpp charge_panel.cpp compute_panel.cpp deck.cpp dialog.cpp display_panel.cpp dock.cpp
    edit_commands.cpp events.cpp export_dialog.cpp exports.cpp file_commands.cpp file_dialog.cpp fixture_edits.cpp
    fixture_panel.cpp form.cpp gallery.cpp generator_dialog.cpp help_sheet.cpp history.cpp imgui_layer.cpp
    input_queue.cpp lab.cpp messages.cpp overlay.cpp panel.cpp physics_panel.cpp picking.cpp pointer.cpp
    preferences.cpp stage.cpp trial_panel.cpp
  PUBLIC efield_render PkgConfig::imgui
  PRIVATE nlohmann_json::nlohmann_json)
