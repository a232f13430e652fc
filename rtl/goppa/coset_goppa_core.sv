// The Goppa unit: expands a secret key, decodes with it, and finds roots of polynomials.
//
// Commands and writes are taken when their valid and ready are both high. A command that is
// out of turn or range is dropped, and illegal_o is high as it is taken. read_data_o answers
// read_addr_i a cycle later. docs/goppa-unit.md gives the operations and their latencies,
// which depend on the command's arguments alone. Reset starts a wipe.
//
// Secret: write_data_i, read_data_o, ok_o. No port gives a loaded key back.
module coset_goppa_core #(
    parameter int Degree = 13,
    parameter logic [Degree:0] Modulus = 'h201B,
    parameter int AltDegree = 12,
    parameter logic [AltDegree:0] AltModulus = 'h1009,
    parameter int MaxT = 128,
    parameter int Lanes = 96,
    parameter int Evaluators = 4,
    parameter int EvaluatorLanes = 16,
    parameter int Cells = 9
) (
    input logic clk_i,
    input logic rst_i,

    input  logic        command_valid_i,
    output logic        command_ready_o,
    input  logic [ 2:0] op_i,
    input  logic        alt_i,
    input  logic [ 3:0] stride_i,
    input  logic [ 7:0] t_i,
    input  logic [15:0] length_i,
    output logic        illegal_o,

    input  logic        write_valid_i,
    output logic        write_ready_o,
    input  logic        write_polynomial_i,  // else the bit vector
    input  logic [ 7:0] write_addr_i,
    input  logic [31:0] write_data_i,

    input  logic [ 7:0] read_addr_i,
    output logic [31:0] read_data_o,

    output logic [3:0] stage_o,
    output logic       has_key_o,
    output logic       has_result_o,
    output logic       ok_o
);
  localparam int TBits = $clog2(MaxT + 1);
  localparam int SyndromeBits = $clog2(2 * MaxT);
  localparam int ListBits = $clog2(MaxT);
  localparam int WordBits = Degree - 5;
  localparam int Points = Evaluators * EvaluatorLanes;
  localparam int GroupBits = Degree - $clog2(Points);

  function automatic int larger(input int a, input int b);
    larger = a > b ? a : b;
  endfunction

  localparam int TableBits = $clog2(MaxT / 5 + 4) + $clog2(Degree);
  localparam int RootsBits = larger(GroupBits, ListBits);
  localparam int ClearBits = larger(TableBits, larger(RootsBits, WordBits));

  if (Degree > 13 || MaxT < 2 || MaxT > 128 || SyndromeBits > TableBits || ClearBits > Degree)
  begin : g_bad_size
    $error("coset_goppa_core: need Degree <= 13, and MaxT in 2..128 and small for the field");
  end

  logic start, done, wipe_key, wipe, decoding, alt;
  logic [Degree-1:0] sweep;
  logic [$clog2(Degree)-1:0] stride;
  logic [TBits-1:0] t;
  logic [Degree:0] length, n;

  coset_goppa_control #(Degree, AltDegree, MaxT, ClearBits) u_control (
      .clk_i,
      .rst_i,
      .command_valid_i,
      .command_ready_o,
      .op_i,
      .alt_i,
      .stride_i,
      .t_i,
      .length_i,
      .illegal_o,
      .stage_o,
      .start_o(start),
      .done_i(done),
      .wipe_key_o(wipe_key),
      .wipe_work_o(wipe),
      .sweep_o(sweep),
      .has_key_o,
      .has_result_o,
      .decoding_o(decoding),
      .alt_o(alt),
      .stride_o(stride),
      .t_o(t),
      .length_o(length),
      .n_o(n)
  );

  logic idle, layering, weighing, summing, evaluating, collecting, checking, write;
  assign idle = stage_o == coset_goppa_pkg::StageIdle;
  assign layering = stage_o == coset_goppa_pkg::StageLayer;
  assign weighing = stage_o == coset_goppa_pkg::StageWeights;
  assign summing = stage_o == coset_goppa_pkg::StageSyndrome;
  assign evaluating = stage_o == coset_goppa_pkg::StageEvaluate;
  assign collecting = stage_o == coset_goppa_pkg::StageCollect;
  assign checking = stage_o == coset_goppa_pkg::StageCheck;

  logic fill, layer, invert, sum_start, bm_start, eval_start, roots_start;
  logic [Degree:0] sum_terms;
  assign fill = start && stage_o == coset_goppa_pkg::StageFill;
  assign layer = start && layering;
  assign invert = start && stage_o == coset_goppa_pkg::StagePositions;
  assign sum_start = start && (summing || checking);
  assign bm_start = start && stage_o == coset_goppa_pkg::StageKeyEquation;
  assign eval_start = start && (weighing || evaluating);
  assign roots_start = start && collecting;
  assign sum_terms = checking ? (Degree + 1)'(t) : length;

  assign write_ready_o = idle && !has_result_o;
  assign write = write_valid_i && write_ready_o;

  // ---- The key ----

  logic support_done, vector_bit, weight_valid;
  logic [Degree-1:0] pair, term_index, support_point, listed_root, root, root_position;
  logic [Degree-1:0] term_point, term_weight, weight_point, weight;

  coset_goppa_support #(Degree, AltDegree) u_support (
      .clk_i,
      .wipe_i(wipe_key),
      .sweep_i(sweep),
      .alt_i(alt),
      .fill_i(fill),
      .layer_i(layer),
      .invert_i(invert),
      .stride_i(stride),
      .pairs_i(length[Degree-1:0]),
      .done_o(support_done),
      .pair_o(pair),
      .control_i(vector_bit),
      .position_i(term_index),
      .point_o(support_point),
      .point_i(root),
      .position_o(root_position)
  );

  assign term_point = checking ? listed_root : support_point;

  coset_ram #(Degree, Degree) u_weights (
      .clk_i,
      .wipe_i(wipe_key),
      .sweep_i(sweep),
      .write_i(weight_valid),
      .write_addr_i(weight_point),
      .write_data_i(weight),
      .read_addr_i(term_point),
      .read_data_o(term_weight)
  );

  // ---- Syndromes, the key equation and evaluation ----

  logic term_present_q, sum_done, sum_zero, bm_done, eval_done, zeros_valid, locator_valid;
  logic [Degree-1:0] term_point_q, syndrome, locator, coefficient, field_mask;
  logic [SyndromeBits-1:0] syndrome_index;
  logic [TBits-1:0] coefficient_index, locator_index;
  logic [GroupBits-1:0] zeros_group;
  logic [Points-1:0] zeros;

  always_ff @(posedge clk_i) begin
    term_point_q   <= summing || checking ? term_point : '0;
    term_present_q <= checking || (summing && vector_bit);
  end

  assign field_mask = alt ? {Degree{1'b1}} >> (Degree - AltDegree) : '1;

  coset_goppa_array #(
      Degree, Modulus, AltDegree, AltModulus, MaxT, Lanes, Evaluators, EvaluatorLanes
  ) u_array (
      .clk_i,
      .wipe_i(wipe),
      .sweep_i(sweep[TableBits-1:0]),
      .alt_i(alt),
      .t_i(t),
      .sum_start_i(sum_start),
      .sum_onto_i(checking),
      .sum_terms_i(sum_terms),
      .sum_done_o(sum_done),
      .sum_zero_o(sum_zero),
      .term_index_o(term_index),
      .term_point_i(term_point_q),
      .term_weight_i(term_present_q ? term_weight : '0),
      .syndrome_index_i(syndrome_index),
      .syndrome_o(syndrome),
      .eval_start_i(eval_start),
      .eval_weights_i(weighing),
      .eval_done_o(eval_done),
      .coefficient_index_o(coefficient_index),
      .coefficient_i(coefficient & field_mask),
      .zeros_valid_o(zeros_valid),
      .zeros_group_o(zeros_group),
      .zeros_o(zeros),
      .weight_valid_o(weight_valid),
      .weight_point_o(weight_point),
      .weight_o(weight)
  );

  coset_goppa_bm #(Degree, Modulus, AltDegree, AltModulus, MaxT, Cells) u_bm (
      .clk_i,
      .wipe_i(wipe),
      .sweep_i(sweep[$clog2(MaxT/Cells+1)-1:0]),
      .alt_i(alt),
      .t_i(t),
      .start_i(bm_start),
      .done_o(bm_done),
      .syndrome_index_o(syndrome_index),
      .syndrome_i(syndrome),
      .locator_valid_o(locator_valid),
      .locator_index_o(locator_index),
      .locator_o(locator)
  );

  coset_ram #(Degree, TBits) u_polynomial (
      .clk_i,
      .wipe_i(wipe),
      .sweep_i(TBits'(sweep)),
      .write_i(locator_valid || (write && write_polynomial_i && write_addr_i <= 8'(MaxT))),
      .write_addr_i(locator_valid ? locator_index : write_addr_i[TBits-1:0]),
      .write_data_i(locator_valid ? locator : write_data_i[Degree-1:0]),
      .read_addr_i(coefficient_index),
      .read_data_o(coefficient)
  );

  // ---- From roots to the result ----

  logic roots_done, root_valid, exactly_t, too_many, vector_busy;
  logic root_valid_q, mark_q, outside_q, evaluated_q, readable_q;
  logic [1:0] collected_q;
  logic [Degree-1:0] root_q, mark_index_q, vector_index;
  logic [31:0] vector_word;

  coset_goppa_roots #(Degree, AltDegree, MaxT, Points) u_roots (
      .clk_i,
      .wipe_i(wipe),
      .sweep_i(sweep[RootsBits-1:0]),
      .alt_i(alt),
      .t_i(t),
      .zeros_valid_i(zeros_valid),
      .zeros_group_i(zeros_group),
      .zeros_i(zeros),
      .start_i(roots_start),
      .done_o(roots_done),
      .root_valid_o(root_valid),
      .root_o(root),
      .exactly_t_o(exactly_t),
      .too_many_o(too_many),
      .list_index_i(term_index[ListBits-1:0]),
      .list_root_o(listed_root)
  );

  always_comb begin
    if (collecting) vector_index = mark_index_q;
    else if (layering) vector_index = pair;
    else if (summing) vector_index = term_index;
    else vector_index = {read_addr_i[WordBits-1:0], 5'b0};
  end

  coset_goppa_bits #(Degree) u_vector (
      .clk_i,
      .wipe_i(wipe),
      .sweep_i(sweep[WordBits-1:0]),
      .clear_i(start && evaluating),
      .busy_o(vector_busy),
      .write_i(write && !write_polynomial_i && write_addr_i >> WordBits == '0),
      .write_addr_i(write_addr_i[WordBits-1:0]),
      .write_data_i,
      .set_i(mark_q),
      .index_i(vector_index),
      .word_o(vector_word),
      .bit_o(vector_bit)
  );

  always_ff @(posedge clk_i) begin
    root_valid_q <= root_valid && collecting;
    root_q <= root;
    mark_q <= root_valid_q && collecting;
    mark_index_q <= !root_valid_q ? '0 : decoding ? root_position : root_q;
    outside_q <= !wipe && (outside_q || (mark_q && {1'b0, mark_index_q} >= n));
    collected_q <= wipe ? '0 : {collected_q[0], roots_done};
    evaluated_q <= evaluating && (evaluated_q || eval_done);
    readable_q <= ok_o && read_addr_i >> WordBits == '0;
  end

  assign done = support_done || sum_done || bm_done || (weighing && eval_done) ||
      (evaluated_q && !vector_busy) || collected_q[1];
  assign ok_o = has_result_o && (decoding ? exactly_t && !outside_q && sum_zero : !too_many);
  assign read_data_o = readable_q ? vector_word : '0;
endmodule
