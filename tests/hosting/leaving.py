"""Leaving a kiosk alone. It must wait 600 seconds, by a clock that the test has installed."""

from playwright.sync_api import expect


def expect_state(page, state):
    expect(page.locator("html")).to_have_attribute("data-kiosk", state)


def walk_away(page):
    page.clock.fast_forward(600_000)
    expect_state(page, "warning")
    page.clock.fast_forward(15_000)
    expect_state(page, "attracting")
