undula_add_golden_tests(NAME render/scenes SCENES render/scenes)
