FROM wordle_answers('crane:_y__g moist:_____');
FROM wordle_answers(['CRANE:⬛️🟨⬜⬛🟩', 'moist:0b-.X'], game := 'wordle');
SELECT count(*) FROM wordle_answers('');
SELECT history, count(*) FROM (VALUES ('crane:_y__g'), ('slate:gg___')) t(history), wordle_answers(history) GROUP BY ALL ORDER BY ALL;
FROM wordle_rank('crane:_y__g') LIMIT 20;
FROM wordle_deal('2027-01-01');
FROM wordle_deal('é 1969-12-31', game := 'wordle');
FROM wordle_deal(7);
SELECT count(*), sum(move) FROM wordle_plays WHERE guess = answer;
