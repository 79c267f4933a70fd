import type { ReactNode } from "react";
import type { StoryHeading } from "../../core/light.ts";
import { useResults } from "../store/results.ts";
import { storyId, useSteps } from "../store/steps.ts";
import { showStory } from "./telling.ts";

const MOST_LISTED = 200;

export function storyLabel({ title, address }: StoryHeading): string {
  return title.includes(address) ? title : `${title} (${address})`;
}

export function StoryPicker(): ReactNode {
  const explained = useResults((results) => results.explained);
  const story = useSteps((state) => state.story);
  if (!explained || !story) return null;
  const groups = [
    { label: "Findings", stories: explained.findings.slice(0, MOST_LISTED) },
    { label: "Also happening here", stories: explained.stories },
  ];
  const listed = new Map(groups.flatMap(({ stories }) => stories.map((heading) => [storyId(heading), heading])));
  return (
    <select
      className="story-picker"
      aria-label="Story"
      value={storyId(story)}
      onChange={(event) => showStory(listed.get(event.target.value) ?? story)}
    >
      {!listed.has(storyId(story)) && <option value={storyId(story)}>{story.title}</option>}
      {groups.map(
        ({ label, stories }) =>
          stories.length > 0 && (
            <optgroup key={label} label={label}>
              {stories.map((heading, index) => (
                <option key={index} value={storyId(heading)}>
                  {storyLabel(heading)}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}
