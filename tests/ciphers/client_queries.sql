FROM cipher_answers ORDER BY rank;
FROM solve_rows([[1, 2, 3, 3, 2, 1], [3, 2, 1]]);
FROM solve_rows(['sun moon moon sun', 'moon sun star'], lexicon := 'english-huge');
FROM solve_rows('abcdba' || chr(10) || 'dba');
