"""Speed, as ratios to peers and baselines in the same run. See docs/performance.md."""
