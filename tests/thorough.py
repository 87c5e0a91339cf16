"""Slow tests, most of which repeat a quicker one with other data. They run with `--thorough`."""

THOROUGH = (
    "test_a_deal_is_won_by_dragging_with_a_reload_half_way[klondike-easy]",
    "test_a_deal_is_won_by_dragging_with_a_reload_half_way[klondike-hard]",
    "test_a_deal_is_won_by_dragging_with_a_reload_half_way[castle]",
    "test_a_deal_is_won_by_dragging_with_a_reload_half_way[eight-off]",
    "test_doing_only_what_hint_says_wins[klondike-easy]",
    "test_doing_only_what_hint_says_wins[castle]",
    "test_doing_only_what_hint_says_wins_a_listed_deal[yukon]",
    "test_a_game_is_won_by_quick_keys_alone",
    "test_each_lost_file_ends_in_play_or_a_reason[allow]",
    "test_a_release_that_does_not_arrive_whole_is_not_used[page from another release]",
    "test_no_wasm_gc_on_ios_and_no_stack_switching_anywhere[iPad]",
    "test_an_install_from_git_builds_the_same_site_from_nothing",
    "test_every_language_fits_a_small_phone_and_is_accessible[others]",
    "test_the_guides_fit_a_small_phone_in_every_language",
    "test_guides_fit_and_are_accessible[dark-1280]",
    "test_axe_finds_nothing_on_any_screen[dark-1280-800]",
    "test_play_goes_on_when_storage_fails_and_says_so[blocked]",
)
