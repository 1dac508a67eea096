from playwright.sync_api import expect


def test_many_files_are_previewed_and_imported_with_progress(new_page, scorer, club):
    def night(day):
        text = f"date,board,ns,ew,score\n2025-03-{day},1,1,3,420\n,1,2,4,450\n"
        return {"name": f"{day}.csv", "mimeType": "text/csv", "buffer": text.encode()}

    page, progress = new_page(scorer), []
    page.get_by_role("link", name="Import", exact=True).click()
    page.expose_function("shown", progress.append)
    page.evaluate(
        """() => {
          const words = document.querySelector("#progress span");
          new MutationObserver(() => shown(words.textContent)).observe(words, { childList: true });
        }"""
    )
    page.set_input_files("#files", [night(day) for day in (17, 24, 31)])
    page.get_by_label("Publish the results at once").check()
    assert progress[-1] == "Reading 31.csv (3 of 3)"
    page.get_by_role("button", name="Import 3 files").click()
    expect(page.get_by_role("status")).to_have_text("3 files imported.", timeout=20_000)
    assert club.sessions.exclude(published_at=None).count() == 3
