undula_add_golden_tests(NAME unity/scenes SCENES unity/scenes)
