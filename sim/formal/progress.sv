// Holds only if a job must end: while it runs its rank never rises, and falls at least every
// Patience cycles. A rank cannot fall for ever.
module progress #(
    parameter int Width = 8,
    parameter int Patience = 1
) (
    input logic             clk_i,
    input logic             restart_i,  // a new job may begin after this cycle
    input logic             busy_i,
    input logic [Width-1:0] rank_i
);
  logic was_busy_q = 1'b0;
  logic [Width-1:0] rank_q;
  logic [Patience-1:0] stalled_q = '0;  // in unary, which suits the prover

  always_ff @(posedge clk_i) begin
    was_busy_q <= busy_i && !restart_i;
    rank_q <= rank_i;
    stalled_q <= was_busy_q && busy_i && rank_i == rank_q ? Patience'({stalled_q, 1'b1}) : '0;
  end

  always_comb begin
    if (was_busy_q && busy_i) rank_never_rises : assert (rank_i <= rank_q);
    rank_keeps_falling : assert (!stalled_q[Patience-1]);
  end
endmodule
