// A 16M x 16 SDR SDRAM at its pins, with bursts of one word. It stops the simulation if it is
// used before start-up, out of order, too fast, or left without refresh.
module sdram_chip #(
    parameter int ClockMhz = 50
) (
    input logic        clk_i,
    input logic        cke_i,
    input logic        cs_ni,
    input logic        ras_ni,
    input logic        cas_ni,
    input logic        we_ni,
    input logic [ 1:0] bank_i,
    input logic [12:0] addr_i,
    input logic [ 1:0] mask_i,
    inout wire  [15:0] data_io
);
  function automatic longint cycles(input int nanoseconds);
    return (longint'(nanoseconds) * ClockMhz + 999) / 1000;
  endfunction

  // The slowest grade of the MT48LC16M16. A controller may put off up to eight refreshes.
  localparam longint RowToColumn = cycles(20), Precharge = cycles(20), RowActive = cycles(44);
  localparam longint Refresh = cycles(66), RefreshGap = cycles(9 * 7813);

  logic [15:0] words[2**24];
  logic [12:0] rows[4];
  logic [3:0] open = '0;
  logic [2:0] latency = '0;
  logic [2:0] driving = '0;
  logic [15:0] read_data[3];
  longint now = 0, refreshed_at = 0;
  longint changed_at[4] = '{default: 0};
  int refreshes = 0;

  assign data_io = latency != 0 && driving[latency[1:0]-1] ? read_data[latency[1:0]-1] : 'z;

  task automatic require(input logic holds, input string rule);
    if (!holds) $fatal(1, "SDRAM: %s", rule);
  endtask

  logic [23:0] place;
  assign place = {bank_i, rows[bank_i], addr_i[8:0]};

  always @(posedge clk_i) begin
    now <= now + 1;
    driving <= driving << 1;
    read_data <= '{words[place], read_data[0], read_data[1]};
    require(latency == 0 || now - refreshed_at < RefreshGap, "no refresh");
    if (cke_i && !cs_ni && {ras_ni, cas_ni, we_ni} != 3'b111) begin
      require(refreshes == 0 || now - refreshed_at >= Refresh, "a command during a refresh");
      case ({ras_ni, cas_ni, we_ni})
        3'b000: begin
          require(open == '0, "the mode is set with a row open");
          // Other modes are legal on the way, but leave the chip unusable here.
          latency <= refreshes >= 2 && (addr_i == 'h20 || addr_i == 'h30) ? addr_i[6:4] : '0;
        end
        3'b001: begin
          require(open == '0, "a refresh with a row open");
          refreshes <= refreshes + 1;
          refreshed_at <= now;
        end
        3'b010:
        for (int bank = 0; bank < 4; bank++) begin
          if ((addr_i[10] || bank_i == 2'(bank)) && open[bank]) begin
            require(now - changed_at[bank] >= RowActive, "a row is closed too soon");
            open[bank] <= 1'b0;
            changed_at[bank] <= now;
          end
        end
        3'b011: begin
          require(latency != 0, "a row is opened before start-up");
          require(!open[bank_i] && now - changed_at[bank_i] >= Precharge, "a bank is not idle");
          open[bank_i] <= 1'b1;
          rows[bank_i] <= addr_i;
          changed_at[bank_i] <= now;
        end
        3'b100, 3'b101: begin
          require(open[bank_i] && now - changed_at[bank_i] >= RowToColumn, "no row is ready");
          require(we_ni || driving >> (latency - 1) == '0, "a write while the chip drives the bus");
          driving[0] <= we_ni;
          if (!we_ni && !mask_i[0]) words[place][7:0] <= data_io[7:0];
          if (!we_ni && !mask_i[1]) words[place][15:8] <= data_io[15:8];
          if (addr_i[10]) begin
            open[bank_i] <= 1'b0;
            changed_at[bank_i] <= now;
          end
        end
        default: require(1'b0, "a burst is ended");
      endcase
    end
  end
endmodule
